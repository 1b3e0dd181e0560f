// The files here are wrong on purpose, one case for each function that main names. A comment
//     CASE... -> KIND: text
// marks each line that the checker must report for those cases; it must report no other.
// A case that has no such comment must be clean.
#pragma once

#include <stdio.h>
#include <string.h>

#define CASE(name) \
    if (strcmp(argv[argc - 1], #name) == 0) name()

template <class T>
T *zeros(size_t count)
{
    T *d_values;
    cudaMalloc(&d_values, count * sizeof(T));
    cudaMemset(d_values, 0, count * sizeof(T));
    return d_values;
}

// Frees everything, so that no case is warned of leaks unless it asks.
inline int finish(void) { return cudaDeviceReset(); }
