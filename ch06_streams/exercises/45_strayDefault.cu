// Repair: the chunks have a stream each, and yet they run one after another.
//
// Each chunk is copied in, and its sum is copied out. The sums are right. But two calls go to the
// default stream, which makes all the other streams wait. Find them. Both host arrays are pinned.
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
        CHECK(cudaMemset(d_sums + c, 0, sizeof(int)));
        CHECK(cudaMemcpyAsync(d_A + first, h_A + first, bytes, cudaMemcpyHostToDevice, streams[c]));
        addUp<<<(n + 255) / 256, 256, 0, streams[c]>>>(d_A + first, n, d_sums + c);
        CHECK(cudaMemcpyAsync(h_sums + c, d_sums + c, sizeof(int), cudaMemcpyDeviceToHost));
    }
    CHECK(cudaDeviceSynchronize());
}

#include "checks/45_strayDefault.h"
