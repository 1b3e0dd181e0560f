// What the steps of matmulMma have in common: the tiles, a warp's products, and the stores to C.
#pragma once

#include "instructions.h"

enum { BM = 128, BN = 128 }; // a block's results
enum { WM = 64, WN = BOX };  // a warp's
enum { THREADS = 32 * (BM / WM) * (BN / WN) };
typedef Stage<BM, BN> Tiles;

#ifdef HAS_MMA
__device__ inline int rowOfWarp(void) { return threadIdx.x / 32 / (BN / WN) * WM; }
__device__ inline int boxOfWarp(void) { return threadIdx.x / 32 % (BN / WN); }

// Eight threads copy a row, so the block copies ROWS_AT_ONCE rows with a piece for each thread.
enum { ROWS_AT_ONCE = THREADS / 8 };
__device__ inline int rowOfPiece(void) { return threadIdx.x / 8; }
__device__ inline int colOfPiece(void) { return threadIdx.x % 8 * PIECE; }

// This thread's pieces go to column `to` of their rows. A is [M][K], and B is [K][N].
__device__ __forceinline__ void fillTiles(Tiles *tiles, int to, const Input *A, const Input *B,
                                          int M, int N, int K, int k0)
{
#pragma unroll
    for (int first = 0; first < BM; first += ROWS_AT_ONCE) {
        int row = first + rowOfPiece();
        copyPiece(&tiles->a[row][to], A, M, K, blockIdx.y * BM + row, k0 + colOfPiece());
    }
#pragma unroll
    for (int box = 0; box < BN / BOX; box++)
        for (int first = 0; first < BK; first += ROWS_AT_ONCE) {
            int k = first + rowOfPiece();
            int col = blockIdx.x * BN + box * BOX + colOfPiece();
            copyPiece(&tiles->b[box][k][to], B, K, N, k0 + k, col);
        }
}

// A lane's part of what 16 values of k contribute. A row of `b` holds two fragments of 16 x 8.
typedef struct {
    unsigned a[WM / 16][4], b[WN / 16][4];
} Slice;

typedef float Sums[WM / 16][WN / 8][4];

__device__ __forceinline__ void addSlice(Sums sums, const Slice *slice)
{
#pragma unroll
    for (int i = 0; i < WM / 16; i++)
#pragma unroll
        for (int step = 0; step < WN / 8; step++) {
            int j = i % 2 ? WN / 8 - 1 - step : step; // there and back, as in lesson 12
            mma(sums[i][j], slice->a[i], &slice->b[j / 2][j % 2 * 2]);
        }
}

// C is [M][N], and the block's tile of it starts at [blockRow][blockCol].
__device__ __forceinline__ void storeSums(float *C, int M, int N, int blockRow, int blockCol,
                                          Sums sums)
{
#pragma unroll
    for (int i = 0; i < WM / 16; i++)
#pragma unroll
        for (int j = 0; j < WN / 8; j++)
            storeFragment(C, M, N, blockRow + rowOfWarp() + 16 * i,
                          blockCol + boxOfWarp() * WN + 8 * j, sums[i][j]);
}
#endif
