// Repair: the totals stop growing.
#include "common.h"

#include <cuda_fp16.h>

__global__ void weighColumns(const half *values, const half *weights, float *totals, int nx, int ny)
{
    int ix = blockIdx.x * blockDim.x + threadIdx.x;
    if (ix >= nx) return;
    float total = 0;
    for (int iy = 0; iy < ny; iy++) total += (float)values[iy * nx + ix] * (float)weights[iy];
    totals[ix] = total;
}

#include "checks/69_narrowSum.h"
