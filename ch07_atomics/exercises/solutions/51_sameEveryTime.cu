// Each element becomes an integer first, so that no addition rounds.
#include "common.h"

#define UNITS_IN_ONE 16777216.0f

__global__ void sumInUnits(const float *A, int n, unsigned long long *total)
{
    unsigned long long mine = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        mine += (unsigned long long)(A[i] * UNITS_IN_ONE);
    atomicAdd(total, mine);
}

#include "checks/51_sameEveryTime.h"
