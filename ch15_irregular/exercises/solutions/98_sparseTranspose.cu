// Multiply by the transpose of a sparse matrix, without making it.
#include "common.h"

__global__ void timesTranspose(float *y,                                // [cols]
                               const int *rowStarts,                    // [rows + 1]
                               const int *columns, const float *values, // [entries]
                               const float *x,                          // [rows]
                               int rows)
{
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    if (row >= rows) return;
    float own = x[row];
    int end = rowStarts[row + 1];
    for (int e = rowStarts[row] + lane; e < end; e += 32)
        atomicAdd(&y[columns[e]], values[e] * own);
}

#include "checks/98_sparseTranspose.h"
