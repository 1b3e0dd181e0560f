// Work out the squared distance between every pair of points, from tiles.
#include "common.h"

__global__ void distances(const float *P, const float *Q, float *D, int nx, int ny, int nk)
{
    __shared__ float ofP[32][32], ofQ[32][32 + 1];
    int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * 32, iy = blockIdx.y * 32 + y;
    float sum = 0;
    for (int first = 0; first < nk; first += 32) {
        ofP[y][x] = iy < ny && first + x < nk ? P[iy * nk + first + x] : 0;
        ofQ[y][x] = left + y < nx && first + x < nk ? Q[(left + y) * nk + first + x] : 0;
        __syncthreads();
        for (int k = 0; k < 32; k++) {
            float difference = ofP[y][k] - ofQ[x][k];
            sum += difference * difference;
        }
        __syncthreads();
    }
    if (left + x < nx && iy < ny) D[iy * nx + left + x] = sum;
}

#include "checks/67_distances.h"
