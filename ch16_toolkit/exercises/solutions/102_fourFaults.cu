// Mend four faults, with a tool to find each.
#include "common.h"

enum { THREADS = 128 };

__global__ void countRises(int *total, const int *values, int n)
{
    __shared__ int tile[THREADS + 1];
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i < n) tile[threadIdx.x] = values[i];
    if (threadIdx.x == THREADS - 1 && i + 1 < n) tile[THREADS] = values[i + 1];
    __syncthreads();
    if (i + 1 < n && tile[threadIdx.x + 1] > tile[threadIdx.x]) atomicAdd(total, 1);
}

int risesIn(const int *h_values, int n)
{
    int *d_values, *d_total, total;
    CHECK(cudaMalloc(&d_values, n * sizeof(int)));
    CHECK(cudaMalloc(&d_total, sizeof(int)));
    CHECK(cudaMemcpy(d_values, h_values, n * sizeof(int), cudaMemcpyHostToDevice));
    CHECK(cudaMemset(d_total, 0, sizeof(int)));
    countRises<<<(n + THREADS - 1) / THREADS, THREADS>>>(d_total, d_values, n);
    CHECK(cudaMemcpy(&total, d_total, sizeof(int), cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_values));
    CHECK(cudaFree(d_total));
    return total;
}

#include "checks/102_fourFaults.h"
