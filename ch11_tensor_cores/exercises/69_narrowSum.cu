// Repair: the totals stop growing.
//
// Each column of `values` should be added up, with every element times its row's weight. The inputs
// are halves, and must stay so. The totals are right for a few rows, and too small for many.
#include "common.h"

#include <cuda_fp16.h>

__global__ void weighColumns(const half *values, const half *weights, float *totals, int nx, int ny)
{
    int ix = blockIdx.x * blockDim.x + threadIdx.x;
    if (ix >= nx) return;
    half total = 0.0f;
    for (int iy = 0; iy < ny; iy++) total += values[iy * nx + ix] * weights[iy];
    totals[ix] = total;
}

#include "checks/69_narrowSum.h"
