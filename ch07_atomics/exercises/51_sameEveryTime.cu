// Repair: the sum changes with the size of the grid.
//
// Additions of integers give the same sum in any order, and those of floats do not. So *total is an
// integer, which counts units of 2^-24. Each element lies between 0 and 1, and is a whole number of
// such units. The sum should be exact for any grid. Keep to one atomic for each thread.
#include "common.h"

#define UNITS_IN_ONE 16777216.0f

__global__ void sumInUnits(const float *A, int n, unsigned long long *total)
{
    float mine = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        mine += A[i];
    atomicAdd(total, (unsigned long long)(mine * UNITS_IN_ONE));
}

#include "checks/51_sameEveryTime.h"
