// y = A x, where A is in CSR form, x is [cols] and y is [rows]. These two kernels share out the
// rows.
#pragma once

#include "../../ch12_attention/rowReductions.h"

// Step 1.
__global__ void threadToRow(float *y, const int *rowStarts, const int *columns, const float *values,
                            const float *x, int rows)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    float sum = 0;
    for (int e = rowStarts[row]; e < rowStarts[row + 1]; e++) sum += values[e] * x[columns[e]];
    y[row] = sum;
}

// Step 2.
__global__ void warpToRow(float *y, const int *rowStarts, const int *columns, const float *values,
                          const float *x, int rows)
{
    int row = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32, lane = threadIdx.x % 32;
    if (row >= rows) return; // the whole warp does
    float sum = 0;
    for (int e = rowStarts[row] + lane; e < rowStarts[row + 1]; e += 32)
        sum += values[e] * x[columns[e]];
    sum = warpSum(sum);
    if (lane == 0) y[row] = sum;
}
