// What atomicAdd returns is different for every thread, so it can serve as a slot.
#include "common.h"

__global__ void collectOdd(const int *A, int n, int *found, int *count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && A[i] % 2 != 0) {
        int slot = atomicAdd(count, 1);
        found[slot] = A[i];
    }
}

#include "checks/49_takeASlot.h"
