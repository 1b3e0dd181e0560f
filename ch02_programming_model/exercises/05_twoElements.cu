// Let each thread add two elements of a vector.
//
// The check launches half as many threads as there are elements, rounded up. n may be odd.
#include "common.h"

__global__ void sumArrays(const float *A, const float *B, float *C, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) C[i] = A[i] + B[i]; // TODO: this covers only half
}

#include "checks/05_twoElements.h"
