// Run four kernels, so that the two in the middle can overlap.
#include "common.h"

__global__ void shift(const float *A, float *T, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) T[i] = A[i] + 1;
}

__global__ void root(const float *T, float *L, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) L[i] = sqrtf(T[i]);
}

__global__ void invert(const float *T, float *R, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) R[i] = 1 / T[i];
}

__global__ void subtract(const float *L, const float *R, float *C, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) C[i] = L[i] - R[i];
}

void forkAndJoin(const float *d_A, float *d_C, int n)
{
    float *d_T;
    cudaStream_t trunk, branch;
    cudaEvent_t shifted, inverted;
    CHECK(cudaMalloc(&d_T, 3 * sizeof(float) * n));
    CHECK(cudaStreamCreate(&trunk));
    CHECK(cudaStreamCreate(&branch));
    CHECK(cudaEventCreate(&shifted));
    CHECK(cudaEventCreate(&inverted));
    float *d_L = d_T + n, *d_R = d_L + n;
    int blocks = (n + 255) / 256;

    shift<<<blocks, 256, 0, trunk>>>(d_A, d_T, n);
    CHECK(cudaEventRecord(shifted, trunk));
    root<<<blocks, 256, 0, trunk>>>(d_T, d_L, n);

    CHECK(cudaStreamWaitEvent(branch, shifted, 0));
    invert<<<blocks, 256, 0, branch>>>(d_T, d_R, n);
    CHECK(cudaEventRecord(inverted, branch));

    CHECK(cudaStreamWaitEvent(trunk, inverted, 0));
    subtract<<<blocks, 256, 0, trunk>>>(d_L, d_R, d_C, n);
    CHECK(cudaGetLastError());
    CHECK(cudaStreamSynchronize(trunk));

    CHECK(cudaEventDestroy(shifted));
    CHECK(cudaEventDestroy(inverted));
    CHECK(cudaStreamDestroy(trunk));
    CHECK(cudaStreamDestroy(branch));
    CHECK(cudaFree(d_T));
}

#include "checks/47_forkAndJoin.h"
