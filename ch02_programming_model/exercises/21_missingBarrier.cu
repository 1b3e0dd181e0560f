// Repair: each block should reverse its own 256 elements, but some come out wrong.
//
// A __shared__ array belongs to a block: all its threads see the same one. They do not run in step,
// though. __syncthreads() makes each wait until all of the block's threads have reached it.
#include "common.h"

__global__ void reverseBlocks(const float *A, float *C)
{
    __shared__ float tile[256];
    int i = blockIdx.x * 256 + threadIdx.x;
    tile[threadIdx.x] = A[i];
    C[i] = tile[255 - threadIdx.x];
}

#include "checks/21_missingBarrier.h"
