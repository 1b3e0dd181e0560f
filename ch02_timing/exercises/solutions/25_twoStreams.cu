// An event stands for the work that its stream had been given when it was recorded.
#include "common.h"

__global__ void twice(const float *A, float *C, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) C[i] = 2 * A[i];
}

__global__ void addTo(const float *B, float *C, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) C[i] += B[i];
}

// The streams and the event have been created.
void twiceAPlusB(const float *d_A, const float *d_B, float *d_C, int n, cudaStream_t first,
                 cudaStream_t second, cudaEvent_t doubled)
{
    twice<<<(n + 255) / 256, 256, 0, first>>>(d_A, d_C, n);
    cudaEventRecord(doubled, first);
    cudaStreamWaitEvent(second, doubled, 0);
    addTo<<<(n + 255) / 256, 256, 0, second>>>(d_B, d_C, n);
}

#include "checks/25_twoStreams.h"
