// Take scratch memory without making the host wait.
#include "common.h"

__global__ void triple(int *out, const int *in, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 3 * in[i];
}

__global__ void reverse(int *out, const int *in, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[n - 1 - i];
}

void tripleAndReverse(int *d_out, const int *d_in, int n, cudaStream_t stream)
{
    int *d_scratch;
    CHECK(cudaMallocAsync(&d_scratch, n * sizeof(int), stream));
    triple<<<(n + 127) / 128, 128, 0, stream>>>(d_scratch, d_in, n);
    reverse<<<(n + 127) / 128, 128, 0, stream>>>(d_out, d_scratch, n);
    CHECK(cudaFreeAsync(d_scratch, stream));
}

#include "checks/105_scratchInStream.h"
