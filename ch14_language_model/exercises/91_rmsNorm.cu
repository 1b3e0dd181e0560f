// Norm a vector by its root mean square, and read it only once.
//
// normed[i] is x[i] * gain[i] / sqrt(m + epsilon), where m is the mean of the squares of x. The
// width is at most 16,384. One block will do. No thread may load an element of x twice, so keep
// them in registers. Exercise 90 has the rules for the launch.
#include "common.h"

#include <cuda_bf16.h>

// TODO: a kernel

void launchRmsNorm(float *normed, const float *x, const __nv_bfloat16 *gain, // all [width]
                   int width, float epsilon, cudaStream_t stream)
{
    // TODO: its launch, in the stream
}

#include "checks/91_rmsNorm.h"
