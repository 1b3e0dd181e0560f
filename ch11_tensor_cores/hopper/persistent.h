// Steps 4 and 5: a block stays on its SM, and takes one tile after another. The producer then loads
// for the next tile while the consumers store the last.
#pragma once

#include "../order.h"
#include "specialised.h"

__device__ __forceinline__ void multiplyPersistently(const Maps *maps, float *C, int M, int N,
                                                     int K, int band)
{
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    setUpRing(wideRing, WIDE_WARPS);
    unsigned tiles = countTiles<WIDE_M, WIDE_N>(M, N), turn = 0;
    if (threadIdx.x < CONSUMERS) {
        float sums[WIDE_N / 2];
        for (unsigned tile = blockIdx.x; tile < tiles; tile += gridDim.x) {
            Share share = shareOfTile<WIDE_M, WIDE_N>(tile, band, M, N, K);
            turn = consume(wideRing, turn, sums, share);
            storeRows(C, M, N, share, sums);
        }
    } else if (threadIdx.x == CONSUMERS) {
        for (unsigned tile = blockIdx.x; tile < tiles; tile += gridDim.x) {
            Share share = shareOfTile<WIDE_M, WIDE_N>(tile, band, M, N, K);
            turn = produce(wideRing, turn, maps, share);
        }
    }
#endif
}

__global__ void __launch_bounds__(CONSUMERS + 32, 1)
    matmulPersistent(const __grid_constant__ Maps maps, float *C, int M, int N, int K)
{
    multiplyPersistently(&maps, C, M, N, K, 1);
}

__global__ void __launch_bounds__(CONSUMERS + 32, 1)
    matmulBands(const __grid_constant__ Maps maps, float *C, int M, int N, int K)
{
    multiplyPersistently(&maps, C, M, N, K, BAND);
}
