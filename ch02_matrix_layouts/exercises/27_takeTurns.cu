// Give each thread eight elements, and keep the accesses coalesced.
//
// Each block adds 8 * blockDim.x elements of the row blockIdx.y. Here a thread takes eight that lie
// side by side, which would suit a CPU. The answers are right, but most of what a warp fetches in
// each pass of the loop is not wanted until later. The launch is given, so change only the kernel.
#include "common.h"

__global__ void sumMatrix(const float *A, const float *B, float *C, int nx)
{
    int first = 8 * blockIdx.x * blockDim.x; // the block's first column
    for (int k = 0; k < 8; k++) {
        int ix = first + 8 * threadIdx.x + k; // TODO: neighbours are 8 columns apart
        if (ix < nx) {
            int idx = blockIdx.y * nx + ix;
            C[idx] = A[idx] + B[idx];
        }
    }
}

#include "checks/27_takeTurns.h"
