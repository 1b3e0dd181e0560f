// Run four kernels, so that the two in the middle can overlap.
//
// `shift` makes T from A. `root` makes L from T, and `invert` makes R from T. `subtract` makes C
// from L and R. Write the host's side: allocate T, L and R, create streams and events, launch each
// kernel once, and release everything. Each kernel may wait only for those whose results it needs,
// and the host may not wait until it has launched all four.
#include "common.h"

__global__ void shift(const float *A, float *T, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) T[i] = A[i] + 1;
}

__global__ void root(const float *T, float *L, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) L[i] = sqrtf(T[i]);
}

__global__ void invert(const float *T, float *R, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) R[i] = 1 / T[i];
}

__global__ void subtract(const float *L, const float *R, float *C, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) C[i] = L[i] - R[i];
}

void forkAndJoin(const float *d_A, float *d_C, int n)
{
    // TODO
}

#include "checks/47_forkAndJoin.h"
