// Repair: the last block may read a maximum that has not arrived yet.
//
// This finds the largest element in one launch. Each block leaves its own maximum in ofBlock, and
// then counts itself as finished. The block that finishes last looks through them all. A GPU
// usually gets this right, but nothing makes it.
#include "common.h"

__global__ void findLargest(const int *A, int n, int *ofBlock, int *finished, int *largest)
{
    __shared__ int own;
    int i = blockIdx.x * blockDim.x + threadIdx.x, blocks = gridDim.x;
    if (threadIdx.x == 0) own = A[i];
    __syncthreads();
    if (i < n) atomicMax(&own, A[i]);
    __syncthreads();
    if (threadIdx.x > 0) return;

    ofBlock[blockIdx.x] = own;
    bool isLast = atomicAdd(finished, 1) == blocks - 1;
    if (!isLast) return;
    for (int b = 0; b < blocks; b++) own = max(own, ofBlock[b]);
    *largest = own;
}

#include "checks/61_lastBlock.h"
