// Work out one token's attention over the KV cache.
#include "common.h"

// A warp takes one head past all the keys, with the online softmax. A lane has up to four numbers.
__global__ void attendByWarp(float *mixed, const float *q, const float *keys, const float *values,
                             const int *position, int groupHeads, int headDim, int context)
{
    int head = blockIdx.x, lane = threadIdx.x, seen = *position + 1;
    size_t row = (size_t)(head / groupHeads) * context * headDim;
    float own[4], results[4] = {0}, rowMax = -INFINITY, rowSum = 0;
    for (int i = 0, d = lane; i < 4; i++, d += 32) own[i] = d < headDim ? q[head * headDim + d] : 0;
    for (int key = 0; key < seen; key++, row += headDim) {
        float score = 0;
        for (int i = 0, d = lane; i < 4; i++, d += 32)
            if (d < headDim) score += own[i] * keys[row + d];
        for (int bit = 16; bit > 0; bit /= 2) score += __shfl_xor_sync(0xFFFFFFFF, score, bit);
        score *= rsqrtf(headDim);
        float newMax = fmaxf(rowMax, score), shrink = expf(rowMax - newMax),
              p = expf(score - newMax);
        rowMax = newMax;
        rowSum = rowSum * shrink + p;
        for (int i = 0, d = lane; i < 4; i++, d += 32)
            if (d < headDim) results[i] = results[i] * shrink + p * values[row + d];
    }
    for (int i = 0, d = lane; i < 4; i++, d += 32)
        if (d < headDim) mixed[head * headDim + d] = results[i] / rowSum;
}

void launchAttend(float *mixed, const float *q,           // [heads][headDim]
                  const float *keys, const float *values, // [kvHeads][context][headDim]
                  float *,                                // it needs no room for the scores
                  const int *position, int heads, int kvHeads, int headDim, int context,
                  cudaStream_t stream)
{
    attendByWarp<<<heads, 32, 0, stream>>>(mixed, q, keys, values, position, heads / kvHeads,
                                           headDim, context);
}

#include "checks/94_attendToCache.h"
