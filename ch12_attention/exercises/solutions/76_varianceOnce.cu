// Repair: the variance comes out far off, or even negative.
#include "common.h"

__global__ void varianceOfColumns(const float *A, float *variances, int nx, int ny)
{
    int ix = blockIdx.x * blockDim.x + threadIdx.x;
    if (ix >= nx) return;
    float sum = 0, squares = 0, origin = A[ix];
    for (int iy = 0; iy < ny; iy++) {
        float value = A[iy * nx + ix] - origin;
        sum += value;
        squares += value * value;
    }
    float mean = sum / ny;
    variances[ix] = squares / ny - mean * mean;
}

#include "checks/76_varianceOnce.h"
