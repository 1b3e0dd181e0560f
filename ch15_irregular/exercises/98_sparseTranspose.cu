// Multiply by the transpose of a sparse matrix, without making it.
//
// The entry in row r and column c adds its value times x[r] to y[c], which starts as zeros. The
// launch has a warp for each row. The check counts the sectors that you load.
#include "common.h"

__global__ void timesTranspose(float *y,                                // [cols]
                               const int *rowStarts,                    // [rows + 1]
                               const int *columns, const float *values, // [entries]
                               const float *x,                          // [rows]
                               int rows)
{
    // TODO
}

#include "checks/98_sparseTranspose.h"
