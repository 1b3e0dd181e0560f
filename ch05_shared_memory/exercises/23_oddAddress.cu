// Repair: the kernel stops with "misaligned address".
//
// C[i] should be A[2 * i + 1] + A[2 * i + 2], for as long as those exist, and 0 after that.
// A float2 is two floats that a GPU loads at once, but only from an address that is a multiple
// of its 8 bytes.
#include "common.h"

__global__ void addPairs(const float *A, float *C, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float2 pair = make_float2(0, 0);
    if (2 * i + 2 < n) pair = *(const float2 *)&A[2 * i + 1];
    C[i] = pair.x + pair.y;
}

#include "checks/23_oddAddress.h"
