// Running totals of a whole array: scan each tile, scan the tiles' totals, and add those back.
#pragma once

#include "../common/lab.h"
#include "blockScan.h"

// `in` and `out` may be one array.
static __global__ void scanByShuffles(const unsigned *in, unsigned *out, unsigned *totals, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    unsigned sum = blockScan(i < n ? in[i] : 0);
    if (i < n) out[i] = sum;
    if (threadIdx.x == blockDim.x - 1) totals[blockIdx.x] = sum;
}

// One block goes through all the totals, and carries its sum from pass to pass.
static __global__ void scanTotals(unsigned *totals, size_t count)
{
    __shared__ unsigned carried;
    unsigned before = 0;
    for (size_t first = 0; first < count; first += blockDim.x) {
        size_t i = first + threadIdx.x;
        unsigned sum = before + blockScan(i < count ? totals[i] : 0);
        if (i < count) totals[i] = sum;
        if (threadIdx.x == blockDim.x - 1) carried = sum;
        __syncthreads();
        before = carried;
    }
}

static __global__ void addTotals(unsigned *out, const unsigned *totals, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (blockIdx.x > 0 && i < n) out[i] += totals[blockIdx.x - 1];
}

typedef void ScanOfTiles(const unsigned *in, unsigned *out, unsigned *totals, size_t n);

// d_totals needs room for one number for each block.
static inline void scanArray(ScanOfTiles *scanTiles, const unsigned *d_in, unsigned *d_out,
                             unsigned *d_totals, size_t n, unsigned threads)
{
    unsigned blocks = blocksFor(n, threads);
    scanTiles<<<blocks, threads>>>(d_in, d_out, d_totals, n);
    scanTotals<<<1, 1024>>>(d_totals, blocks);
    addTotals<<<blocks, threads>>>(d_out, d_totals, n);
    CHECK(cudaGetLastError());
}
