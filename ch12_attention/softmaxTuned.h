// The softmax of each row, which is read once and written once. `in` and `out` may be one array.
#pragma once

#include "heldRow.h"
#include "online.h"
#include "rowReductions.h"

static __global__ void __launch_bounds__(MOST_ROW_THREADS)
    softmaxTuned(const float *in, float *out, unsigned nx)
{
    in += (size_t)blockIdx.x * nx;
    out += (size_t)blockIdx.x * nx;

    // 1. Load the row. What does not fit in the registers goes through the online form.
    float held[HELD];
    loadHeld(held, in, nx, -INFINITY);
    Running rest = {-FLT_MAX, 0};
    for (unsigned ix = firstNotHeld(); ix < nx; ix += blockDim.x) takeValue(&rest, in[ix]);

    // 2. The maximum, and then the exponentials and their sum.
    float largest = rest.largest;
    for (int k = 0; k < HELD; k++) largest = fmaxf(largest, held[k]);
    largest = blockMax(largest);
    float sum = (float)rest.sum * expf(rest.largest - largest);
    for (int k = 0; k < HELD; k++) {
        held[k] = expf(held[k] - largest);
        sum += held[k];
    }
    float scale = 1 / blockSum(sum);

    // 3. Store.
    for (unsigned k = 0, ix = threadIdx.x; k < HELD; k++, ix += blockDim.x)
        if (ix < nx) out[ix] = held[k] * scale;
    for (unsigned ix = firstNotHeld(); ix < nx; ix += blockDim.x)
        out[ix] = expf(in[ix] - largest) * scale;
}
