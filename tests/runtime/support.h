// What the cases share. Each runs in a process of its own, named by the last argument.
#pragma once

#include "../expect.h"
#include "common.h"

#define CASE(name) \
    if (strcmp(argv[argc - 1], #name) == 0) name()

static const unsigned ALL_LANES = 0xFFFFFFFF;

static inline int *newZeros(size_t count)
{
    int *d_values;
    CHECK(cudaMalloc(&d_values, count * sizeof(int)));
    CHECK(cudaMemset(d_values, 0, count * sizeof(int)));
    return d_values;
}

static inline int firstOf(const int *d_values)
{
    int value;
    CHECK(cudaMemcpy(&value, d_values, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

// For kernels: HOLDS(condition) keeps the line of a condition that fails, and held() asks for it.
static __device__ int failedLine;
#define HOLDS(condition) ((condition) ? 0 : atomicMax(&failedLine, __LINE__))

static inline bool held(void)
{
    int line = -1, none = 0;
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpyFromSymbol(&line, failedLine, sizeof line));
    CHECK(cudaMemcpyToSymbol(failedLine, &none, sizeof none));
    if (line) fprintf(stderr, "a kernel's condition fails at line %d\n", line);
    return line == 0;
}
