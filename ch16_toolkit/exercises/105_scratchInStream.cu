// Take scratch memory without making the host wait.
//
// This function needs an array between its two kernels, and waits for them so that it can free it.
// Its caller has much more to queue, and so is held up. Keep the kernels and the array, and still
// free it, but let the host go on at once.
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
    CHECK(cudaMalloc(&d_scratch, n * sizeof(int)));
    triple<<<(n + 127) / 128, 128, 0, stream>>>(d_scratch, d_in, n);
    reverse<<<(n + 127) / 128, 128, 0, stream>>>(d_out, d_scratch, n);
    CHECK(cudaStreamSynchronize(stream));
    CHECK(cudaFree(d_scratch));
}

#include "checks/105_scratchInStream.h"
