// Repair: four pixels of every tile come out wrong.
//
// Each result should be the sum of the 3 x 3 pixels around it, with zeros outside the picture. A
// block is 16 x 16 threads. Keep to the tile: the check limits the loads from global memory.
#include "common.h"

enum { TILE = 16 };

__device__ int pixel(const int *in, int nx, int ny, int ix, int iy)
{
    return ix >= 0 && ix < nx && iy >= 0 && iy < ny ? in[iy * nx + ix] : 0;
}

__global__ void sumOfNine(const int *in, int *out, int nx, int ny)
{
    __shared__ int tile[TILE + 2][TILE + 2];
    int ix = blockIdx.x * TILE + threadIdx.x, iy = blockIdx.y * TILE + threadIdx.y;
    int x = threadIdx.x + 1, y = threadIdx.y + 1;

    // A thread at an edge of the block also loads the pixel that lies one step further out.
    int outX = x == 1 ? -1 : x == TILE ? 1 : 0, outY = y == 1 ? -1 : y == TILE ? 1 : 0;
    tile[y][x] = pixel(in, nx, ny, ix, iy);
    if (outX != 0) tile[y][x + outX] = pixel(in, nx, ny, ix + outX, iy);
    if (outY != 0) tile[y + outY][x] = pixel(in, nx, ny, ix, iy + outY);
    __syncthreads();

    int sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) sum += tile[y + dy][x + dx];
    if (ix < nx && iy < ny) out[iy * nx + ix] = sum;
}

#include "checks/55_haloCorners.h"
