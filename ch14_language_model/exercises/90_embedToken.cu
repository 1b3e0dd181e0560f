// Copy a token's row of the embedding.
//
// This is the first of seven kernels that primer chat --mine puts in the place of ours. In all of
// them, every pointer leads to the device's memory, and every width is a multiple of 8. The launch
// is recorded in a graph, so it must go into the stream, and the host must neither wait nor
// allocate. Here, turn row *token of the embedding into the floats of x. Let each thread load two
// numbers at once, as a __nv_bfloat162.
#include "common.h"

#include <cuda_bf16.h>

// TODO: a kernel

void launchEmbed(float *x,                       // [width]
                 const __nv_bfloat16 *embedding, // [vocabulary][width]
                 const int *token, int width, cudaStream_t stream)
{
    // TODO: its launch, in the stream
}

#include "checks/90_embedToken.h"
