// Repair: the count is right only by luck.
//
// It should count the values above 0.5, and in a fresh program it often does.
#include "common.h"

// The check provides this kernel, which is right. It adds 1 to *count for each large value.
__global__ void countAsInExercise19(const float *A, int *count, int n);

int countOnGPU(const float *d_A, int n)
{
    int count = 0, *d_count;
    cudaMalloc(&d_count, sizeof count);
    countAsInExercise19<<<(n + 255) / 256, 256>>>(d_A, d_count, n);
    cudaMemcpy(&count, d_count, sizeof count, cudaMemcpyDeviceToHost);
    cudaFree(d_count);
    return count;
}

#include "checks/20_staleCount.h"
