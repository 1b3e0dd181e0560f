// Step 4: each thread works out 4 x 4 results, so 8 values from shared memory feed 16 sums.
#pragma once

enum { PATCH = 4, SIDE_THREADS = 16, BLOCK_TILE = PATCH * SIDE_THREADS };

// The block is 16 x 16 threads. A thread's rows, and its columns, lie 16 apart.
static __global__ void matmulRegisters(const float *A, const float *B, float *C, int nx, int ny,
                                       int nk)
{
    __shared__ float tileA[BLOCK_TILE][SIDE_THREADS], tileB[SIDE_THREADS][BLOCK_TILE];
    unsigned across = (nx + BLOCK_TILE - 1) / BLOCK_TILE;
    int left = blockIdx.x % across * BLOCK_TILE, top = blockIdx.x / across * BLOCK_TILE;
    int x = threadIdx.x, y = threadIdx.y;
    float sums[PATCH][PATCH] = {{0}};
    for (int first = 0; first < nk; first += SIDE_THREADS) {
        for (int p = 0; p < BLOCK_TILE; p += SIDE_THREADS) {
            int iy = top + p + y, ix = left + p + x;
            tileA[p + y][x] = iy < ny && first + x < nk ? A[(size_t)iy * nk + first + x] : 0;
            tileB[y][p + x] = first + y < nk && ix < nx ? B[(size_t)(first + y) * nx + ix] : 0;
        }
        __syncthreads();
        for (int k = 0; k < SIDE_THREADS; k++) {
            float a[PATCH], b[PATCH];
            for (int j = 0; j < PATCH; j++) a[j] = tileA[j * SIDE_THREADS + y][k];
            for (int i = 0; i < PATCH; i++) b[i] = tileB[k][i * SIDE_THREADS + x];
            for (int j = 0; j < PATCH; j++)
                for (int i = 0; i < PATCH; i++) sums[j][i] += a[j] * b[i];
        }
        __syncthreads();
    }
    for (int j = 0, iy = top + y; j < PATCH; j++, iy += SIDE_THREADS)
        for (int i = 0, ix = left + x; i < PATCH; i++, ix += SIDE_THREADS)
            if (ix < nx && iy < ny) C[(size_t)iy * nx + ix] = sums[j][i];
}
