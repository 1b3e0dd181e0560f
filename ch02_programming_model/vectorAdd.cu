// Vector add, C = A + B, with one thread for each element.
#include "../common/primer.h"

__global__ void vectorAdd(const float *A, const float *B, float *C, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) C[i] = A[i] + B[i];
}

int main(void)
{
    // The inputs and the expected answer, in host memory.
    enum { N = 1000 };
    float h_A[N], h_B[N], hostRef[N], gpuRef[N];
    initialData(h_A, N);
    initialData(h_B, N);
    for (int i = 0; i < N; i++) hostRef[i] = h_A[i] + h_B[i];

    // 1. Allocate device memory.
    size_t bytes = N * sizeof(float);
    float *d_A, *d_B, *d_C;
    CHECK(cudaMalloc(&d_A, bytes));
    CHECK(cudaMalloc(&d_B, bytes));
    CHECK(cudaMalloc(&d_C, bytes));

    // 2. Copy the inputs to the device.
    CHECK(cudaMemcpy(d_A, h_A, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_B, h_B, bytes, cudaMemcpyHostToDevice));

    // 3. Launch enough blocks to give each element a thread.
    int threads = 256;
    int blocks = (N + threads - 1) / threads;
    vectorAdd<<<blocks, threads>>>(d_A, d_B, d_C, N);
    CHECK(cudaGetLastError());

    // 4. Copy the result back. This waits for the kernel.
    CHECK(cudaMemcpy(gpuRef, d_C, bytes, cudaMemcpyDeviceToHost));

    // 5. Free device memory.
    CHECK(cudaFree(d_A));
    CHECK(cudaFree(d_B));
    CHECK(cudaFree(d_C));

    if (!checkResult(hostRef, gpuRef, N)) return 1;
    printf("%d blocks of %d threads added %d elements: verified\n", blocks, threads, N);
    return 0;
}
