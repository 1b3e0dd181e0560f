// Every call names its stream, so nothing goes to the default stream.
#include "common.h"

enum { CHUNKS = 4 };

__global__ void addUp(const int *A, int n, int *sum)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(sum, A[i]);
}

// Each chunk has n elements, and its own stream.
void sumEachChunk(const int *h_A, int *d_A, int *d_sums, int *h_sums, int n,
                  cudaStream_t streams[CHUNKS])
{
    size_t bytes = n * sizeof(int);
    for (int c = 0; c < CHUNKS; c++) {
        int first = c * n;
        CHECK(cudaMemsetAsync(d_sums + c, 0, sizeof(int), streams[c]));
        CHECK(cudaMemcpyAsync(d_A + first, h_A + first, bytes, cudaMemcpyHostToDevice, streams[c]));
        addUp<<<(n + 255) / 256, 256, 0, streams[c]>>>(d_A + first, n, d_sums + c);
        CHECK(cudaMemcpyAsync(h_sums + c, d_sums + c, sizeof(int), cudaMemcpyDeviceToHost,
                              streams[c]));
    }
    CHECK(cudaDeviceSynchronize());
}

#include "checks/45_strayDefault.h"
