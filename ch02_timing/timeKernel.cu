// Timing a kernel: first with the host's clock, and then with CUDA events.
#include "../common/primer.h"

__global__ void addOne(float *A, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) A[i] += 1;
}

int main(void)
{
    int n = 1 << 24, threads = 256, blocks = (n + threads - 1) / threads;
    size_t bytes = n * sizeof(float);
    float *hostRef = (float *)malloc(bytes), *gpuRef = (float *)malloc(bytes), *d_A;
    initialData(hostRef, n);
    CHECK(cudaMalloc(&d_A, bytes));
    CHECK(cudaMemcpy(d_A, hostRef, bytes, cudaMemcpyHostToDevice));

    // 1. Warm up. The first launch also loads the kernel onto the GPU.
    addOne<<<blocks, threads>>>(d_A, n);
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());

    // 2. The host's clock. A launch is asynchronous, so only the second reading has the kernel.
    double start = cpuSecond();
    addOne<<<blocks, threads>>>(d_A, n);
    double launchMs = 1e3 * (cpuSecond() - start);
    CHECK(cudaDeviceSynchronize());
    double waitMs = 1e3 * (cpuSecond() - start);

    // 3. Events. The GPU notes the time at which it reaches each one.
    cudaEvent_t before, after;
    float eventMs;
    CHECK(cudaEventCreate(&before));
    CHECK(cudaEventCreate(&after));
    CHECK(cudaEventRecord(before));
    addOne<<<blocks, threads>>>(d_A, n);
    CHECK(cudaEventRecord(after));
    CHECK(cudaGetLastError());
    CHECK(cudaEventSynchronize(after));
    CHECK(cudaEventElapsedTime(&eventMs, before, after));
    CHECK(cudaEventDestroy(before));
    CHECK(cudaEventDestroy(after));

    // 4. A time counts only if the result is right. Each of the three launches added one.
    CHECK(cudaMemcpy(gpuRef, d_A, bytes, cudaMemcpyDeviceToHost));
    for (int i = 0; i < n; i++) hostRef[i] = hostRef[i] + 1 + 1 + 1;
    bool same = checkResult(hostRef, gpuRef, n);
    cudaDeviceProp device;
    CHECK(cudaGetDeviceProperties(&device, 0));
    printf("Times on the %s: %s\n", device.name, same ? "verified" : "WRONG");
    printf("  host's clock, launch alone     %8.3f ms\n", launchMs);
    printf("  host's clock, launch and wait  %8.3f ms\n", waitMs);
    printf("  events                         %8.3f ms\n", eventMs);
    printf("A recorded run on a GPU: ch02_timing/README.md#timing-a-kernel\n");

    CHECK(cudaFree(d_A));
    free(hostRef);
    free(gpuRef);
    return same ? 0 : 1;
}
