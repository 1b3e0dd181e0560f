// Step 1: a thread for each element of C = A B. C has ny rows and nx columns, and the sum is nk
// long.
#pragma once

enum { NAIVE_X = 8, NAIVE_Y = 32 }; // the piece of C that a block works out

// Neighbouring threads take neighbouring rows.
static __global__ void matmulNaive(const float *A, const float *B, float *C, int nx, int ny, int nk)
{
    unsigned across = (nx + NAIVE_X - 1) / NAIVE_X;
    int iy = blockIdx.x / across * NAIVE_Y + threadIdx.x;
    int ix = blockIdx.x % across * NAIVE_X + threadIdx.y;
    if (ix >= nx || iy >= ny) return;
    float sum = 0;
    for (int k = 0; k < nk; k++) sum += A[(size_t)iy * nk + k] * B[(size_t)k * nx + ix];
    C[(size_t)iy * nx + ix] = sum;
}
