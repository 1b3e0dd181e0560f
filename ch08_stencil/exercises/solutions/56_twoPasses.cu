// Sum a 9 x 9 square with 18 loads for each pixel, in place of 81.
#include "common.h"

enum { RADIUS = 4 };

// Sums a rectangle that reaches radiusX to either side, and radiusY up and down.
__global__ void sumAround(const int *in, int *out, int nx, int ny, int radiusX, int radiusY)
{
    int ix = blockIdx.x * blockDim.x + threadIdx.x, iy = blockIdx.y * blockDim.y + threadIdx.y;
    if (ix >= nx || iy >= ny) return;
    int sum = 0;
    for (int y = iy - radiusY; y <= iy + radiusY; y++)
        for (int x = ix - radiusX; x <= ix + radiusX; x++)
            if (x >= 0 && x < nx && y >= 0 && y < ny) sum += in[y * nx + x];
    out[iy * nx + ix] = sum;
}

void sumSquares(const int *d_in, int *d_spare, int *d_out, int nx, int ny)
{
    dim3 block(32, 8), grid((nx + 31) / 32, (ny + 7) / 8);
    sumAround<<<grid, block>>>(d_in, d_spare, nx, ny, RADIUS, 0);
    sumAround<<<grid, block>>>(d_spare, d_out, nx, ny, 0, RADIUS);
}

#include "checks/56_twoPasses.h"
