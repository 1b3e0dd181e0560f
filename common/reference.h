// The host's answers. Not part of common.h, because a program typed from a textbook defines these
// names itself, as sumArraysOnHost.c and sumArrays.cu do.
#pragma once

#include "basics/parallel.h"
#include "basics/system.h"

static inline void sumArraysOnHost(const float *A, const float *B, float *C, size_t n)
{
    PARALLEL_FOR(n * sizeof *C)
    for (int64_t i = 0; i < (int64_t)n; i++) C[i] = A[i] + B[i];
}

// The rows lie end to end, so the sum of two matrices is the sum of two arrays.
static inline void sumMatrixOnHost(const float *A, const float *B, float *C, int nx, int ny)
{
    sumArraysOnHost(A, B, C, (size_t)nx * (size_t)ny);
}
