// Close the gaps in a timeline.
//
// This program is right, but its GPU is idle nearly all the time. See why with Nsight Systems, or
// on the timeline of primer exercise step. Keep the kernel as it is. Afterwards the values may
// cross the link only once each way, there may be two allocations, and the host may not wait
// between two launches.
#include "common.h"

__global__ void addNeighbours(int *out, const int *in, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = (in[(i + n - 1) % n] + in[i] + in[(i + 1) % n]) % 1000;
}

void smooth(int *h_values, int n, int rounds)
{
    size_t bytes = n * sizeof(int);
    for (int round = 0; round < rounds; round++) {
        int *d_in, *d_out;
        CHECK(cudaMalloc(&d_in, bytes));
        CHECK(cudaMalloc(&d_out, bytes));
        CHECK(cudaMemcpy(d_in, h_values, bytes, cudaMemcpyHostToDevice));
        addNeighbours<<<(n + 127) / 128, 128>>>(d_out, d_in, n);
        CHECK(cudaDeviceSynchronize());
        CHECK(cudaMemcpy(h_values, d_out, bytes, cudaMemcpyDeviceToHost));
        CHECK(cudaFree(d_in));
        CHECK(cudaFree(d_out));
    }
}

#include "checks/103_closeTheGaps.h"
