// Step 4: every load is started long before it is needed. The tiles come by cp.async, stages
// ahead, and each slice is loaded during the products of the one before. Step 5 only
// gives the blocks their tiles in another order.
#pragma once

#include "../order.h"
#include "swizzled.h"

enum { SLICES = BK / 16 };

#ifdef HAS_MMA
// Starts the copies of one of a stage's four parts, which has a quarter of the rows of each tile.
__device__ __forceinline__ void requestPart(Tiles *tiles, int part, const Input *A, const Input *B,
                                            int M, int N, int K, Share share, int k0)
{
    static_assert(BM / SLICES % ROWS_AT_ONCE == 0 && BK / SLICES == ROWS_AT_ONCE,
                  "whole pieces for each thread");
    int to = swizzle(rowOfPiece(), colOfPiece());
    for (int first = 0; first < BM / SLICES; first += ROWS_AT_ONCE) {
        int row = part * BM / SLICES + first + rowOfPiece();
        cpAsync(&tiles->a[row][to], A, M, K, share.row + row, k0 + colOfPiece());
    }
    for (int box = 0; box < BN / BOX; box++) {
        int k = part * BK / SLICES + rowOfPiece();
        int col = share.col + box * BOX + colOfPiece();
        cpAsync(&tiles->b[box][k][to], B, K, N, k0 + k, col);
    }
}
#endif

// The launch gives it shared memory for so many stages. With bands of 1 row, the tiles go row by
// row.
template <int STAGES, int BAND_ROWS>
__global__ void __launch_bounds__(THREADS, 2) matmulMma(const Input *A, // [M][K]
                                                        const Input *B, // [K][N]
                                                        float *C,       // [M][N]
                                                        int M, int N, int K)
{
#ifdef HAS_MMA
    static_assert(STAGES >= 2, "one stage is filled while another is read");
    extern __shared__ __align__(128) Tiles pipeline[];
    unsigned tile = blockIdx.y * gridDim.x + blockIdx.x;
    Share share = shareOfTile<BM, BN>(tile, BAND_ROWS, min(M, gridDim.y * BM), N, K);
    for (int step = 0; step < STAGES - 1; step++) {
        for (int part = 0; part < SLICES; part++)
            requestPart(&pipeline[step], part, A, B, M, N, K, share, step * BK);
        __pipeline_commit();
    }

    // The copies go between the products, since the tensor cores would idle during a burst of them.
    // Past K they only store zeros.
    Sums sums = {{{0}}};
    Slice ready = {{{0}}, {{0}}};
#pragma unroll 1
    for (unsigned step = 0; step * BK < (unsigned)K; step++) {
        __pipeline_wait_prior(STAGES - 2);
        __syncthreads();
        unsigned ahead = step + STAGES - 1;
#pragma unroll
        for (int part = 0; part < SLICES; part++) {
            Slice coming = loadSwizzled(&pipeline[step % STAGES], 16 * part);
            requestPart(&pipeline[ahead % STAGES], part, A, B, M, N, K, share, ahead * BK);
            addSlice(sums, &ready);
            ready = coming;
        }
        __pipeline_commit();
    }
    addSlice(sums, &ready);
    __pipeline_wait_prior(0);
    storeSums(C, M, N, share.row, share.col, sums);
#endif
}
