// The product of matmulTuned. A block's piece of C is cut among its warps, and a warp's among its
// lanes.
#pragma once

#include "fetch.h"

// A lane has ROWS x COLUMNS sums, in squares of 4 x 4 that alternate with those of the other lanes.
enum { ROWS = 16, COLUMNS = 8, LANES_X = 8, LANES_Y = 32 / LANES_X };
enum { WARP_X = LANES_X * COLUMNS, WARP_Y = LANES_Y * ROWS };

// What one value of k contributes: a piece of A's column, and a piece of B's row.
typedef struct {
    float a[ROWS], b[COLUMNS];
} Slice;

__device__ __forceinline__ void readFour(float *to, const float *from)
{
    float4 four = *(const float4 *)from;
    to[0] = four.x, to[1] = four.y, to[2] = four.z, to[3] = four.w;
}

__device__ __forceinline__ Slice readSlice(const Tiles *tiles, int k, int x, int y)
{
    Slice slice;
    for (int j = 0; j < ROWS; j += 4) readFour(&slice.a[j], &tiles->a[k][y + j * LANES_Y]);
    for (int i = 0; i < COLUMNS; i += 4) readFour(&slice.b[i], &tiles->b[k][x + i * LANES_X]);
    return slice;
}

// Along one row and back along the next, so that each multiplication shares a factor with the one
// before.
__device__ __forceinline__ void addSlice(float sums[ROWS][COLUMNS], Slice slice)
{
    for (int j = 0; j < ROWS; j++)
        for (int step = 0; step < COLUMNS; step++) {
            int i = j % 2 ? COLUMNS - 1 - step : step;
            sums[j][i] += slice.a[j] * slice.b[i];
        }
}

__device__ __forceinline__ void multiplyTiles(const float *A, const float *B, float *C, int nx,
                                              int ny, int nk, bool isAligned)
{
    // 1. This lane's first square lies at (x, y) in the block's piece.
    __shared__ Tiles tiles[2];
    unsigned across = (nx + TILE_X - 1) / TILE_X;
    int2 corner = make_int2(blockIdx.x % across * TILE_X, blockIdx.x / across * TILE_Y);
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    int x = warp % (TILE_X / WARP_X) * WARP_X + lane % LANES_X * 4;
    int y = warp / (TILE_X / WARP_X) * WARP_Y + lane / LANES_X * 4;

    // 2. Each load is started one step before it is needed: the next tiles, and the next slice.
    float sums[ROWS][COLUMNS] = {{0}};
    Slice slice = {{0}, {0}};
    int first = (nk - 1) % TILE_K + 1 - TILE_K;
    Fetched next = fetchFirst(A, B, nx, ny, nk, corner, first);
#pragma unroll 1
    for (int now = 0; first < nk; first += TILE_K, now ^= 1) {
        fillTiles(&tiles[now], &next);
        if (first + TILE_K < nk) fetchNext(&next, nx, isAligned);
        __syncthreads();
#pragma unroll
        for (int k = 0; k < TILE_K; k++) {
            Slice coming = readSlice(&tiles[now], k, x, y);
            addSlice(sums, slice);
            slice = coming;
        }
    }
    addSlice(sums, slice);

    // 3. Store the sums that lie within C.
#pragma unroll
    for (int j = 0; j < ROWS; j++)
#pragma unroll
        for (int i = 0; i < COLUMNS; i++) {
            int iy = corner.y + y + j / 4 * 4 * LANES_Y + j % 4;
            int ix = corner.x + x + i / 4 * 4 * LANES_X + i % 4;
            if (ix < nx && iy < ny) C[(size_t)iy * nx + ix] = sums[j][i];
        }
}
