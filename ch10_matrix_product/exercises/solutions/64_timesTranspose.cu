// Multiply by a matrix that is stored transposed.
#include "common.h"

__global__ void timesTranspose(const float *A, const float *T, float *C, int nx, int ny, int nk)
{
    int ix = blockIdx.x * blockDim.x + threadIdx.x, iy = blockIdx.y * blockDim.y + threadIdx.y;
    if (ix >= nx || iy >= ny) return;
    float sum = 0;
    for (int k = 0; k < nk; k++) sum += A[iy * nk + k] * T[ix * nk + k];
    C[iy * nx + ix] = sum;
}

#include "checks/64_timesTranspose.h"
