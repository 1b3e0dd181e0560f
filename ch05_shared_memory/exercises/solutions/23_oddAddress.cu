// A pair that starts at an odd element cannot be loaded as one float2.
#include "common.h"

__global__ void addPairs(const float *A, float *C, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float2 pair = make_float2(0, 0);
    if (2 * i + 2 < n) pair = make_float2(A[2 * i + 1], A[2 * i + 2]);
    C[i] = pair.x + pair.y;
}

#include "checks/23_oddAddress.h"
