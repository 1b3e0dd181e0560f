// Work out the squared distance between every pair of points, from tiles.
//
// P has ny points and Q has nx points, each a row of nk coordinates. D[iy][ix] should be the sum
// over k of the square of P[iy][k] - Q[ix][k]. A block is 32 x 32 threads, and the 2D grid has a
// thread for each element of D, rounded up. A block may load each coordinate that it needs only
// once, with coalesced loads, and may have no bank conflict.
#include "common.h"

__global__ void distances(const float *P, const float *Q, float *D, int nx, int ny, int nk)
{
    // TODO
}

#include "checks/67_distances.h"
