// Work out the next generation of Conway's Game of Life, from a tile.
#include "common.h"

__global__ void nextGeneration(const int *now, int *next, int nx, int ny)
{
    enum { WIDTH = 32 + 2, HEIGHT = 8 + 2 };
    __shared__ int tile[HEIGHT][WIDTH];
    int left = blockIdx.x * 32, top = blockIdx.y * 8;
    for (int y = threadIdx.y; y < HEIGHT; y += 8)
        for (int x = threadIdx.x; x < WIDTH; x += 32)
            tile[y][x] = now[(top + y - 1 + ny) % ny * nx + (left + x - 1 + nx) % nx];
    __syncthreads();

    int x = threadIdx.x + 1, y = threadIdx.y + 1, neighbours = -tile[y][x];
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) neighbours += tile[y + dy][x + dx];
    int ix = left + threadIdx.x, iy = top + threadIdx.y;
    if (ix < nx && iy < ny) next[iy * nx + ix] = neighbours == 3 || (neighbours == 2 && tile[y][x]);
}

#include "checks/57_gameOfLife.h"
