// Close the gaps in a timeline.
#include "common.h"

__global__ void addNeighbours(int *out, const int *in, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = (in[(i + n - 1) % n] + in[i] + in[(i + 1) % n]) % 1000;
}

void smooth(int *h_values, int n, int rounds)
{
    size_t bytes = n * sizeof(int);
    int *d_in, *d_out;
    CHECK(cudaMalloc(&d_in, bytes));
    CHECK(cudaMalloc(&d_out, bytes));
    CHECK(cudaMemcpy(d_in, h_values, bytes, cudaMemcpyHostToDevice));
    for (int round = 0; round < rounds; round++) {
        addNeighbours<<<(n + 127) / 128, 128>>>(d_out, d_in, n);
        int *d_old = d_in;
        d_in = d_out;
        d_out = d_old;
    }
    CHECK(cudaMemcpy(h_values, d_in, bytes, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_in));
    CHECK(cudaFree(d_out));
}

#include "checks/103_closeTheGaps.h"
