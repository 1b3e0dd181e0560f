// Repair: two calls are not allowed during a capture.
//
// The graph should copy h_in to the device, negate it there, and copy it to h_out. The check
// launches the graph several times, with new numbers in h_in each time, and waits for it before it
// reads h_out. Both host arrays are pinned.
#include "common.h"

__global__ void negate(int *A, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) A[i] = -A[i];
}

cudaGraph_t captureNegation(const int *h_in, int *d_A, int *h_out, int n, cudaStream_t stream)
{
    size_t bytes = n * sizeof(int);
    cudaGraph_t graph;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK(cudaMemcpy(d_A, h_in, bytes, cudaMemcpyHostToDevice));
    negate<<<(n + 255) / 256, 256, 0, stream>>>(d_A, n);
    CHECK(cudaStreamSynchronize(stream));
    CHECK(cudaMemcpyAsync(h_out, d_A, bytes, cudaMemcpyDeviceToHost, stream));
    CHECK(cudaStreamEndCapture(stream, &graph));
    return graph;
}

#include "checks/46_spoiledCapture.h"
