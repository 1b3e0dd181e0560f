// Multiply two matrices whose product is tiny, and whose sums are very long.
#include "common.h"

enum { PART = 128 };

// A block has a thread for each element of C, and takes one part of all the sums.
__global__ void multiplyPart(const float *A, const float *B, float *C, int nx, int nk)
{
    int ix = threadIdx.x, iy = threadIdx.y, first = blockIdx.x * PART;
    float sum = 0;
    for (int k = first; k < first + PART && k < nk; k++) sum += A[iy * nk + k] * B[k * nx + ix];
    atomicAdd(&C[iy * nx + ix], sum);
}

void multiplyLong(const float *d_A, const float *d_B, float *d_C, int nx, int ny, int nk)
{
    CHECK(cudaMemset(d_C, 0, sizeof(float) * nx * ny));
    multiplyPart<<<(nk + PART - 1) / PART, dim3(nx, ny)>>>(d_A, d_B, d_C, nx, nk);
    CHECK(cudaGetLastError());
}

#include "checks/68_splitTheSum.h"
