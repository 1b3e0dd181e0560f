// Add two vectors, one element for each thread.
//
// The check launches exactly one thread for each element. Make each of them add its own.
#include "common.h"

__global__ void sumArrays(const float *A, const float *B, float *C)
{
    int i = 0; // TODO: which element is this thread's?
    C[i] = A[i] + B[i];
}

#include "checks/01_vectorAdd.h"
