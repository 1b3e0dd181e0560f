// y = A x, where x is [cols] and y is [rows]. These two kernels share out the rows.
#pragma once

#include "../../ch12_attention/rowReductions.h"
#include "csr.h"

// Step 1.
__global__ void threadToRow(float *y, Csr A, const float *x)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= A.rows) return;
    float sum = 0;
    int end = A.rowStarts[row + 1];
    for (int e = A.rowStarts[row]; e < end; e++) sum += A.values[e] * x[A.columns[e]];
    y[row] = sum;
}

// Step 2.
__global__ void warpToRow(float *y, Csr A, const float *x)
{
    int row = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32, lane = threadIdx.x % 32;
    if (row >= A.rows) return; // the whole warp does
    float sum = 0;
    int end = A.rowStarts[row + 1];
    for (int e = A.rowStarts[row] + lane; e < end; e += 32) sum += A.values[e] * x[A.columns[e]];
    sum = warpSum(sum);
    if (lane == 0) y[row] = sum;
}
