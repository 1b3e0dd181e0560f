// Stop the threads that have no element.
//
// Threads come in whole blocks, so the last block may reach past the end of the vectors.
#include "common.h"

__global__ void sumArrays(const float *A, const float *B, float *C, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    C[i] = A[i] + B[i]; // TODO: not every thread should do this
}

#include "checks/02_guard.h"
