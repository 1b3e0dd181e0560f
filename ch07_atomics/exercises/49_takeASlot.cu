// Repair: two threads can put their elements in the same slot.
//
// `found` should get all the odd elements of A, with no gaps, in any order. *count starts at 0, and
// should end as their number.
#include "common.h"

__global__ void collectOdd(const int *A, int n, int *found, int *count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && A[i] % 2 != 0) {
        atomicAdd(count, 1);
        found[*count - 1] = A[i];
    }
}

#include "checks/49_takeASlot.h"
