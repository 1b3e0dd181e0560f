// The tile of scanTuned: 16384 elements, which wait in registers between their load and their
// store. Each warp has a part of its own, and takes it in LOADS rows of 32 uint4.
#pragma once

#include "blockScan.h"

enum { TILE_THREADS = 256, LOADS = 16, ROW = 32 * 4, TILE = TILE_THREADS * LOADS * 4 };

__device__ inline size_t myFirstElement(unsigned tile)
{
    return (size_t)tile * TILE + threadIdx.x / 32 * LOADS * ROW + threadIdx.x % 32 * 4;
}

// Returns the sum of what this thread has loaded. Only the last tile can be cut short.
__device__ inline unsigned loadTile(uint4 *mine, const unsigned *in, size_t n, unsigned tile)
{
    size_t first = myFirstElement(tile);
    if (tile < n / TILE) {
#pragma unroll
        for (int k = 0; k < LOADS; k++) mine[k] = *(const uint4 *)(in + first + k * ROW);
    } else {
        int left = (int)(n - first);
#pragma unroll
        for (int k = 0, i = 0; k < LOADS; k++, i += ROW)
            mine[k] = make_uint4(i < left ? in[first + i] : 0, i + 1 < left ? in[first + i + 1] : 0,
                                 i + 2 < left ? in[first + i + 2] : 0,
                                 i + 3 < left ? in[first + i + 3] : 0);
    }
    unsigned sum = 0;
#pragma unroll
    for (int k = 0; k < LOADS; k++) sum += mine[k].x + mine[k].y + mine[k].z + mine[k].w;
    return sum;
}

// `before` is the sum of all the elements that come before this warp's part.
__device__ inline void scanAndStoreTile(const uint4 *mine, unsigned before, unsigned *out, size_t n,
                                        unsigned tile)
{
    size_t i = myFirstElement(tile);
#pragma unroll
    for (int k = 0; k < LOADS; k++, i += ROW) {
        uint4 four = mine[k];
        unsigned own = four.x + four.y + four.z + four.w, through = warpScan(own);
        four.x += before + through - own;
        four.y += four.x;
        four.z += four.y;
        four.w += four.z;
        before += __shfl_sync(0xFFFFFFFF, through, 31);
        if (i + 4 <= n) {
            *(uint4 *)(out + i) = four;
        } else if (i < n) {
            out[i] = four.x;
            if (i + 1 < n) out[i + 1] = four.y;
            if (i + 2 < n) out[i + 2] = four.z;
        }
    }
}
