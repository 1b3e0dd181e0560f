// Repair: the kernel runs past the end of its shared array.
//
// Each block should move its elements one place to the left, and its first to the end. An
// extern __shared__ array has no size of its own: the third value in <<< >>> gives it one.
#include "common.h"

__global__ void rotateBlocks(const float *A, float *C)
{
    extern __shared__ float tile[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = A[i];
    __syncthreads();
    C[i] = tile[(threadIdx.x + 1) % blockDim.x];
}

// n is a multiple of threadsInBlock.
void rotateOnGPU(const float *d_A, float *d_C, int n, int threadsInBlock)
{
    rotateBlocks<<<n / threadsInBlock, threadsInBlock, threadsInBlock>>>(d_A, d_C);
}

#include "checks/22_sharedBytes.h"
