// Find the best score in each group, with few atomics on global memory.
#include "common.h"

#include <limits.h>

__global__ void bestInGroup(const int *groupOf, const int *scores, int n, int *best, int groups)
{
    extern __shared__ int own[];
    for (int g = threadIdx.x; g < groups; g += blockDim.x) own[g] = INT_MIN;
    __syncthreads();

    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicMax(&own[groupOf[i]], scores[i]);
    __syncthreads();

    for (int g = threadIdx.x; g < groups; g += blockDim.x) atomicMax(&best[g], own[g]);
}

#include "checks/52_bestInGroup.h"
