// Multiply a matrix by a vector, with loads that coalesce.
//
// y = W x, with the sums in floats. There may be any number of rows. Nearly all of a token's time
// goes here, so the check counts the sectors that you load. A thread to a row takes too many.
// Exercise 90 has the rules for the launch.
#include "common.h"

#include <cuda_bf16.h>

// TODO: a kernel

void launchMatVec(float *y,               // [rows]
                  const __nv_bfloat16 *W, // [rows][cols]
                  const float *x,         // [cols]
                  int rows, int cols, cudaStream_t stream)
{
    // TODO: its launch, in the stream
}

#include "checks/92_matVec.h"
