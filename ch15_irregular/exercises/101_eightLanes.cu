// Multiply a sparse matrix of short rows, with a few lanes for each row.
//
// Write the kernel and its launch; all the arrays are on the device. y = A x, where a row has about
// eight entries, though some have none and some many. A thread to a row loads too many sectors
// here, and a warp to a row makes too many requests. The check counts both.
#include "common.h"

// TODO: a kernel

void multiplySparse(float *y,                                // [rows]
                    const int *rowStarts,                    // [rows + 1]
                    const int *columns, const float *values, // [entries]
                    const float *x, int rows)
{
    // TODO: its launch
}

#include "checks/101_eightLanes.h"
