// RESULT(kernel, arguments...) launches one thread, and gives what it wrote to its first parameter.
#pragma once

#include "../expect.h"

#define RESULT(kernel, ...) (kernel<<<1, 1>>>(resultSlot(), ##__VA_ARGS__), fetchResult())

static int *resultSlot(void)
{
    static int *slot;
    if (!slot) EXPECT(cudaMalloc(&slot, sizeof *slot) == cudaSuccess);
    return slot;
}

static int fetchResult(void)
{
    int value = -1;
    EXPECT(cudaMemcpy(&value, resultSlot(), sizeof value, cudaMemcpyDeviceToHost) == cudaSuccess);
    return value;
}
