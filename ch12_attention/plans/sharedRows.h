// The softmax of rows that are too long for the registers alone. The rest of a row waits in shared
// memory, so it is still read once.
#pragma once

#include "../rowReductions.h"

#include <cuda_pipeline.h>

// Two such blocks fit in an SM's registers, so one can load while the other works.
enum { SHARED_ROW_THREADS = 512, FRONT_EACH = 32, FRONT = SHARED_ROW_THREADS * FRONT_EACH };

static inline size_t bytesBehindFront(int nx)
{
    return nx > FRONT ? sizeof(float) * (nx - FRONT) : 0;
}

static __global__ void __launch_bounds__(SHARED_ROW_THREADS, 2)
    softmaxSharedRows(const float *in, // [ny][nx]
                      float *out,      // [ny][nx]
                      int nx)
{
    // 1. All of the row is asked for at once. A thread takes back only what it has put into shared
    //    memory itself, so that needs no barrier.
    const int STRIDE = SHARED_ROW_THREADS;
    extern __shared__ float restOfRow[]; // [nx - FRONT]
    in += (size_t)blockIdx.x * nx;
    out += (size_t)blockIdx.x * nx;
    float front[FRONT_EACH], rowMax = -INFINITY, rowSum = 0;
    for (int k = 0, ix = threadIdx.x; k < FRONT_EACH; k++, ix += STRIDE)
        front[k] = ix < nx ? in[ix] : -INFINITY;
    for (int i = threadIdx.x; i < nx - FRONT; i += STRIDE)
        __pipeline_memcpy_async(&restOfRow[i], &in[FRONT + i], sizeof(float));
    __pipeline_commit();
    __pipeline_wait_prior(0);

    // 2. The maximum.
    for (int i = threadIdx.x; i < nx - FRONT; i += STRIDE) rowMax = fmaxf(rowMax, restOfRow[i]);
    for (int k = 0; k < FRONT_EACH; k++) rowMax = fmaxf(rowMax, front[k]);
    rowMax = blockMax(rowMax);

    // 3. The exponentials take the values' places.
    for (int k = 0; k < FRONT_EACH; k++) {
        front[k] = expf(front[k] - rowMax);
        rowSum += front[k];
    }
    for (int i = threadIdx.x; i < nx - FRONT; i += STRIDE) {
        restOfRow[i] = expf(restOfRow[i] - rowMax);
        rowSum += restOfRow[i];
    }

    // 4. Divide and store.
    float scale = 1 / blockSum(rowSum);
    for (int k = 0, ix = threadIdx.x; k < FRONT_EACH; k++, ix += STRIDE)
        if (ix < nx) out[ix] = front[k] * scale;
    for (int i = threadIdx.x; i < nx - FRONT; i += STRIDE) out[FRONT + i] = restOfRow[i] * scale;
}
