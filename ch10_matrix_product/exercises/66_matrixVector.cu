// Multiply a matrix by a vector, with coalesced loads.
//
// out[iy] should be the sum of the products of row iy of A with v. That is right here, but the
// lanes of a warp walk down a column of A, and the loads take too many sectors. The launch already
// has 32 threads for each row, rounded up to whole blocks. Use them.
#include "common.h"

__global__ void matrixVector(const float *A, const float *v, float *out, int nx, int ny)
{
    int iy = blockIdx.x * blockDim.x + threadIdx.x;
    if (iy >= ny) return;
    float sum = 0;
    for (int ix = 0; ix < nx; ix++) sum += A[iy * nx + ix] * v[ix];
    out[iy] = sum;
}

#include "checks/66_matrixVector.h"
