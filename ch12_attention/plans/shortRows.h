// The softmax of short rows. A few lanes hold each row, so a warp has several, and needs no
// barrier.
#pragma once

#include "../rowReductions.h"

enum { SHORT_ROW_THREADS = 128 };

template <int LANES, int EACH>
__global__ void __launch_bounds__(SHORT_ROW_THREADS) softmaxShortRows(const float *in, // [ny][nx]
                                                                      float *out,      // [ny][nx]
                                                                      unsigned nx, unsigned ny)
{
    static_assert(LANES >= 8, "a row's lanes should load at least a sector");
    size_t iy = ((size_t)blockIdx.x * SHORT_ROW_THREADS + threadIdx.x) / LANES;
    unsigned lane = threadIdx.x % LANES;
    unsigned length = iy < ny ? nx : 0; // lanes with no row still take part in the shuffles
    in += iy * length;
    out += iy * length;

    float held[EACH], rowMax = -INFINITY, rowSum = 0;
    for (unsigned k = 0, ix = lane; k < EACH; k++, ix += LANES)
        held[k] = ix < length ? in[ix] : -INFINITY;
    for (int k = 0; k < EACH; k++) rowMax = fmaxf(rowMax, held[k]);
    rowMax = groupMax(rowMax, LANES);
    for (int k = 0; k < EACH; k++) {
        held[k] = expf(held[k] - rowMax);
        rowSum += held[k];
    }
    float scale = 1 / groupSum(rowSum, LANES);
    for (unsigned k = 0, ix = lane; k < EACH; k++, ix += LANES)
        if (ix < length) out[ix] = held[k] * scale;
}
