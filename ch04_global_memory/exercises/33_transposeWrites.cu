// Transpose with coalesced writes.
//
// `in` has nx columns and ny rows. The kernel is right, but its warps write down columns, which
// costs more than reading down them. The 2D grid is large enough to cover either matrix.
#include "common.h"

__global__ void transpose(const float *in, float *out, int nx, int ny)
{
    int ix = blockIdx.x * blockDim.x + threadIdx.x;
    int iy = blockIdx.y * blockDim.y + threadIdx.y;
    if (ix < nx && iy < ny) out[ix * ny + iy] = in[iy * nx + ix]; // TODO
}

#include "checks/33_transposeWrites.h"
