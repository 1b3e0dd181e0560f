// The size of dynamic shared memory counts bytes, for one block.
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
    size_t sharedBytes = threadsInBlock * sizeof(float);
    rotateBlocks<<<n / threadsInBlock, threadsInBlock, sharedBytes>>>(d_A, d_C);
}

#include "checks/22_sharedBytes.h"
