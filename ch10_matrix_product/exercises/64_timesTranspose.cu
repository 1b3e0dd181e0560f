// Multiply by a matrix that is stored transposed.
//
// A has ny rows of nk numbers, and T has nx rows of nk numbers. Element (iy, ix) of C should be the
// sum of the products of row iy of A with row ix of T. A layer of a neural network keeps its
// weights in this way. Write the loop. Speed does not matter here.
#include "common.h"

__global__ void timesTranspose(const float *A, const float *T, float *C, int nx, int ny, int nk)
{
    int ix = blockIdx.x * blockDim.x + threadIdx.x, iy = blockIdx.y * blockDim.y + threadIdx.y;
    if (ix >= nx || iy >= ny) return;
    float sum = 0;
    // TODO
    C[iy * nx + ix] = sum;
}

#include "checks/64_timesTranspose.h"
