// The few names from NVIDIA's samples that programs copied from them expect. run.sh finds this file
// only if the program brings none of its own.
#pragma once

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#define checkCudaErrors(call) compatCheck((call), #call, __FILE__, __LINE__)
#define getLastCudaError(text) compatCheck(cudaGetLastError(), (text), __FILE__, __LINE__)

static inline void compatCheck(cudaError_t error, const char *what, const char *file, int line)
{
    if (error == cudaSuccess) return;
    fprintf(stderr, "%s:%d: %s failed with %s: %s\n", file, line, what, cudaGetErrorName(error),
            cudaGetErrorString(error));
    exit(EXIT_FAILURE);
}

static inline int findCudaDevice(int, const char **)
{
    checkCudaErrors(cudaSetDevice(0));
    return 0;
}
