// Step 3: a block loads a tile of A and a tile of B once, and all its threads use them.
#pragma once

enum { SHARED_TILE = 32 };

static __global__ void matmulShared(const float *A, const float *B, float *C, int nx, int ny,
                                    int nk)
{
    __shared__ float tileA[SHARED_TILE][SHARED_TILE], tileB[SHARED_TILE][SHARED_TILE];
    unsigned across = (nx + SHARED_TILE - 1) / SHARED_TILE;
    int x = threadIdx.x, ix = blockIdx.x % across * SHARED_TILE + x;
    int y = threadIdx.y, iy = blockIdx.x / across * SHARED_TILE + y;
    float sum = 0;
    for (int first = 0; first < nk; first += SHARED_TILE) {
        tileA[y][x] = iy < ny && first + x < nk ? A[(size_t)iy * nk + first + x] : 0;
        tileB[y][x] = first + y < nk && ix < nx ? B[(size_t)(first + y) * nx + ix] : 0;
        __syncthreads(); // the tiles are full
        for (int k = 0; k < SHARED_TILE; k++) sum += tileA[y][k] * tileB[k][x];
        __syncthreads(); // all have used them
    }
    if (ix < nx && iy < ny) C[(size_t)iy * nx + ix] = sum;
}
