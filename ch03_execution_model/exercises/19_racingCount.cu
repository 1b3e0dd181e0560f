// Repair: on a GPU the count is far too low.
//
// It should count the values above 0.5. Run one thread after another, and it does.
#include "common.h"

__global__ void countLarge(const float *A, int *count, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && A[i] > 0.5f) *count += 1;
}

// The check provides this. It returns an int in device memory that holds 0.
int *newCounterAtZero(void);

int countOnGPU(const float *d_A, int n)
{
    int count = 0, *d_count = newCounterAtZero();
    countLarge<<<(n + 255) / 256, 256>>>(d_A, d_count, n);
    cudaMemcpy(&count, d_count, sizeof count, cudaMemcpyDeviceToHost);
    cudaFree(d_count);
    return count;
}

#include "checks/19_racingCount.h"
