// An exclusive scan is the inclusive one, less the element itself.
#include "common.h"

__device__ inline unsigned blockScan(unsigned value);

__global__ void findStarts(const int *lengths, int *starts, int n)
{
    int i = threadIdx.x, length = i < n ? lengths[i] : 0;
    int end = blockScan(length);
    if (i < n) starts[i] = end - length;
    if (i == n - 1) starts[n] = end;
}

#include "checks/60_rowStarts.h"
