// Give each thread of a 3D launch its own number.
//
// Number the blocks with x counting fastest, then y, then z, and the threads in a block likewise.
// All of block 0's threads come before block 1's.
#include "common.h"

__device__ int globalId(void)
{
    return blockIdx.x * blockDim.x + threadIdx.x; // TODO: y and z
}

#include "checks/04_globalId3D.h"
