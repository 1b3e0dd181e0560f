// Repair: some trips come out as costing nothing.
#include "common.h"

enum { TILE = 16 };

__global__ void cheapestTrips(const float *A, const float *B, float *C, int nx, int ny, int nk)
{
    __shared__ float outward[TILE][TILE], onward[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y, ix = blockIdx.x * TILE + x, iy = blockIdx.y * TILE + y;
    float lowest = INFINITY;
    for (int first = 0; first < nk; first += TILE) {
        outward[y][x] = iy < ny && first + x < nk ? A[iy * nk + first + x] : INFINITY;
        onward[y][x] = first + y < nk && ix < nx ? B[(first + y) * nx + ix] : 0;
        __syncthreads();
        for (int k = 0; k < TILE; k++) lowest = fminf(lowest, outward[y][k] + onward[k][x]);
        __syncthreads();
    }
    if (ix < nx && iy < ny) C[iy * nx + ix] = lowest;
}

#include "checks/65_shortestTrips.h"
