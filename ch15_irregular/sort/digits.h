// The first kernels of sortTuned. Sorting changes no count of a digit, so one reading of the keys
// gives the counts for all four passes.
#pragma once

#include "../../ch09_scan/blockScan.h"

enum { DIGITS = 256, PASSES = 4, COUNTING_THREADS = 512, COUNTED_EACH = 8 };

__device__ inline unsigned digitOf(unsigned key, int pass) { return key >> 8 * pass & 0xFF; }

// The counts are [PASSES][DIGITS], and start as zeros.
__global__ void __launch_bounds__(COUNTING_THREADS)
    countAllDigits(unsigned *counts, const unsigned *keys, size_t n)
{
    __shared__ unsigned own[PASSES * DIGITS];
    for (int i = threadIdx.x; i < PASSES * DIGITS; i += COUNTING_THREADS) own[i] = 0;
    __syncthreads();
    const size_t TILE = COUNTING_THREADS * COUNTED_EACH;
    for (size_t first = blockIdx.x * TILE; first < n; first += gridDim.x * TILE) {
        unsigned held[COUNTED_EACH], count = min(n - first, TILE);
        for (unsigned k = 0, i = threadIdx.x; k < COUNTED_EACH; k++, i += COUNTING_THREADS)
            held[k] = i < count ? keys[first + i] : 0;
        for (unsigned k = 0, i = threadIdx.x; k < COUNTED_EACH; k++, i += COUNTING_THREADS)
            for (int pass = 0; pass < PASSES; pass++)
                if (i < count) atomicAdd(&own[pass * DIGITS + digitOf(held[k], pass)], 1);
    }
    __syncthreads();
    for (int i = threadIdx.x; i < PASSES * DIGITS; i += COUNTING_THREADS)
        atomicAdd(&counts[i], own[i]);
}

// A block for each pass turns its counts into the places at which each digit's keys start.
__global__ void startsOfDigits(unsigned *counts)
{
    unsigned *own = &counts[blockIdx.x * DIGITS + threadIdx.x], count = *own;
    *own = blockScan(count) - count;
}
