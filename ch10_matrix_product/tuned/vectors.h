// Products in which A has one row, or B one column. Each element of the matrix is then used once,
// so tiles in shared memory would save nothing. All that counts is to keep many loads in flight.
#pragma once

#include "tiled.h"

enum { VECTOR_WARPS = TUNED_THREADS / 32, VECTOR_BLOCKS = 8 };
enum { STRIP_ROWS = 4 }; // the results of a block of the second kernel

// A block has COLS columns of one row of C, and a thread four of them. So the threads form groups,
// which take the rows of B in turn.
template <int COLS, int THREADS, bool ALIGNED>
__global__ void __launch_bounds__(THREADS, 1024 / THREADS)
    vectorTimesMatrix(const float *__restrict__ A, // [M][K]
                      const float *__restrict__ B, // [K][N]
                      float *__restrict__ C,       // [splits][M][N]
                      int M, int N, int K, int depth)
{
    const int LANES = COLS / 4, GROUPS = THREADS / LANES;
    __shared__ float4 ofGroup[GROUPS][LANES];
    Share share = shareOfBlock(1, COLS, N, K, depth);
    int group = threadIdx.x / LANES, lane = threadIdx.x % LANES;
    int col = share.col + 4 * lane < N ? share.col + 4 * lane : 0;
    float4 sums = {0, 0, 0, 0};
#pragma unroll 8
    for (int k = share.firstK + group; k < share.endK; k += GROUPS) {
        float a = A[(size_t)share.row * K + k];
        float4 b = fetchFour(&B[(size_t)k * N + col], N - col, ALIGNED);
        sums.x += a * b.x;
        sums.y += a * b.y;
        sums.z += a * b.z;
        sums.w += a * b.w;
    }
    ofGroup[group][lane] = sums;
    __syncthreads();

    // Now a thread finishes each column.
    if (threadIdx.x >= COLS) return;
    float sum = 0;
    for (int g = 0; g < GROUPS; g++) sum += ((const float *)ofGroup[g])[threadIdx.x];
    storeOne(C + (size_t)blockIdx.y * M * N, M, N, share.row, share.col + threadIdx.x, sum);
}

// A block has four rows of one column of C, and its threads take the terms in turn.
__global__ void __launch_bounds__(TUNED_THREADS, VECTOR_BLOCKS)
    matrixTimesVector(const float *__restrict__ A, // [M][K]
                      const float *__restrict__ B, // [K][N]
                      float *__restrict__ C,       // [splits][M][N]
                      int M, int N, int K, int depth)
{
    __shared__ float ofWarp[VECTOR_WARPS][STRIP_ROWS];
    Share share = shareOfBlock(STRIP_ROWS, 1, N, K, depth);
    const float *rowOfA[STRIP_ROWS];
    for (int i = 0; i < STRIP_ROWS; i++) rowOfA[i] = &A[(size_t)min(share.row + i, M - 1) * K];
    float sums[STRIP_ROWS] = {0};
#pragma unroll 8
    for (int k = share.firstK + threadIdx.x; k < share.endK; k += TUNED_THREADS) {
        float b = B[(size_t)k * N + share.col];
        for (int i = 0; i < STRIP_ROWS; i++) sums[i] += rowOfA[i][k] * b;
    }
    for (int i = 0; i < STRIP_ROWS; i++) {
        for (int stride = 16; stride > 0; stride /= 2)
            sums[i] += __shfl_down_sync(0xFFFFFFFF, sums[i], stride);
        if (threadIdx.x % 32 == 0) ofWarp[threadIdx.x / 32][i] = sums[i];
    }
    __syncthreads();

    // Now four threads finish a row each.
    if (threadIdx.x >= STRIP_ROWS) return;
    float sum = 0;
    for (int w = 0; w < VECTOR_WARPS; w++) sum += ofWarp[w][threadIdx.x];
    storeOne(C + (size_t)blockIdx.y * M * N, M, N, share.row + threadIdx.x, share.col, sum);
}
