// All the work goes to the captured stream, and the host does not wait.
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
    CHECK(cudaMemcpyAsync(d_A, h_in, bytes, cudaMemcpyHostToDevice, stream));
    negate<<<(n + 255) / 256, 256, 0, stream>>>(d_A, n);
    CHECK(cudaMemcpyAsync(h_out, d_A, bytes, cudaMemcpyDeviceToHost, stream));
    CHECK(cudaStreamEndCapture(stream, &graph));
    return graph;
}

#include "checks/46_spoiledCapture.h"
