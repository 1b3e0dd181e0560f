// Step 2: the same sums, but neighbouring threads take neighbouring columns.
#pragma once

enum { COALESCED_X = 32, COALESCED_Y = 8 };

static __global__ void matmulCoalesced(const float *A, const float *B, float *C, int nx, int ny,
                                       int nk)
{
    unsigned across = (nx + COALESCED_X - 1) / COALESCED_X;
    int ix = blockIdx.x % across * COALESCED_X + threadIdx.x;
    int iy = blockIdx.x / across * COALESCED_Y + threadIdx.y;
    if (ix >= nx || iy >= ny) return;
    float sum = 0;
    for (int k = 0; k < nk; k++) sum += A[(size_t)iy * nk + k] * B[(size_t)k * nx + ix];
    C[(size_t)iy * nx + ix] = sum;
}
