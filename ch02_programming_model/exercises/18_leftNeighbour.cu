// Repair: the first difference is nonsense.
//
// C[i] should be A[i] - A[i - 1]. The first element has no neighbour, so C[0] should be A[0].
#include "common.h"

__global__ void differences(const float *A, float *C, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) C[i] = A[i] - A[i - 1];
}

#include "checks/18_leftNeighbour.h"
