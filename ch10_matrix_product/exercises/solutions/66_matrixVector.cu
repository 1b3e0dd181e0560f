// Multiply a matrix by a vector, with coalesced loads.
#include "common.h"

__global__ void matrixVector(const float *A, const float *v, float *out, int nx, int ny)
{
    int iy = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    if (iy >= ny) return;
    float sum = 0;
    for (int ix = lane; ix < nx; ix += 32) sum += A[iy * nx + ix] * v[ix];
    for (int stride = 16; stride > 0; stride /= 2) sum += __shfl_down_sync(0xFFFFFFFF, sum, stride);
    if (lane == 0) out[iy] = sum;
}

#include "checks/66_matrixVector.h"
