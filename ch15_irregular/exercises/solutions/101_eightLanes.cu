// Multiply a sparse matrix of short rows, with a few lanes for each row.
#include "common.h"

enum { LANES = 8, THREADS = 128 };

__global__ void groupToRow(float *y, const int *rowStarts, const int *columns, const float *values,
                           const float *x, int rows)
{
    int row = (blockIdx.x * THREADS + threadIdx.x) / LANES, lane = threadIdx.x % LANES;
    int begin = row < rows ? rowStarts[row] : 0, end = row < rows ? rowStarts[row + 1] : 0;
    float sum = 0;
    for (int e = begin + lane; e < end; e += LANES) sum += values[e] * x[columns[e]];
    for (int bit = LANES / 2; bit > 0; bit /= 2) sum += __shfl_xor_sync(0xFFFFFFFF, sum, bit);
    if (row < rows && lane == 0) y[row] = sum;
}

void multiplySparse(float *y,                                // [rows]
                    const int *rowStarts,                    // [rows + 1]
                    const int *columns, const float *values, // [entries]
                    const float *x, int rows)
{
    groupToRow<<<(rows * LANES + THREADS - 1) / THREADS, THREADS>>>(y, rowStarts, columns, values,
                                                                    x, rows);
}

#include "checks/101_eightLanes.h"
