// A fence on either side of the counter keeps the data and its flag in order.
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
    __threadfence(); // count this block only after its maximum
    bool isLast = atomicAdd(finished, 1) == blocks - 1;
    if (!isLast) return;
    __threadfence(); // read the maxima only after the count
    for (int b = 0; b < blocks; b++) own = max(own, ofBlock[b]);
    *largest = own;
}

#include "checks/61_lastBlock.h"
