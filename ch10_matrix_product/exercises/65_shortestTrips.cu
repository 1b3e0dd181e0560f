// Repair: some trips come out as costing nothing.
//
// A[iy][k] is the price of a flight from town iy to airport k, and B[k][ix] that from airport k to
// town ix. C[iy][ix] should be the lowest price of a trip with one stop. This is a matrix product
// in which a minimum takes the place of the sum, and a sum that of the product. It is right only
// when nk is a multiple of 16. Keep the tiles.
#include "common.h"

enum { TILE = 16 };

__global__ void cheapestTrips(const float *A, const float *B, float *C, int nx, int ny, int nk)
{
    __shared__ float outward[TILE][TILE], onward[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y, ix = blockIdx.x * TILE + x, iy = blockIdx.y * TILE + y;
    float lowest = INFINITY;
    for (int first = 0; first < nk; first += TILE) {
        outward[y][x] = iy < ny && first + x < nk ? A[iy * nk + first + x] : 0;
        onward[y][x] = first + y < nk && ix < nx ? B[(first + y) * nx + ix] : 0;
        __syncthreads();
        for (int k = 0; k < TILE; k++) lowest = fminf(lowest, outward[y][k] + onward[k][x]);
        __syncthreads();
    }
    if (ix < nx && iy < ny) C[iy * nx + ix] = lowest;
}

#include "checks/65_shortestTrips.h"
