// Repair: the second kernel may start before the first has finished.
//
// C should be 2 * A + B. A stream is a queue: its own work runs in order, but it does not wait for
// another stream. To make it wait, record an event in the one with cudaEventRecord(event, stream),
// and call cudaStreamWaitEvent(stream, event, 0) for the other.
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
    cudaEventRecord(doubled, first);
    twice<<<(n + 255) / 256, 256, 0, first>>>(d_A, d_C, n);
    addTo<<<(n + 255) / 256, 256, 0, second>>>(d_B, d_C, n);
}

#include "checks/25_twoStreams.h"
