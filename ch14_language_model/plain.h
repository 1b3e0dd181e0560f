// Step 1: a plain kernel for each part of the model. They take any sizes. The token and its
// position lie in the device's memory, so the same launches serve for every token.
#pragma once

#include "../ch12_attention/rowReductions.h"
#include "model.h"

enum { PLAIN_THREADS = 128 };

__global__ void embed(float *x,                // [width]
                      const Weight *embedding, // [vocabulary][width]
                      const int *token, int width)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < width) x[i] = (float)embedding[(size_t)*token * width + i];
}

// One block. All three arrays are [width].
__global__ void rmsNorm(float *normed, const float *x, const Weight *gain, int width, float epsilon)
{
    float squares = 0;
    for (int i = threadIdx.x; i < width; i += blockDim.x) squares += x[i] * x[i];
    float scale = rsqrtf(blockSum(squares) / width + epsilon);
    for (int i = threadIdx.x; i < width; i += blockDim.x) normed[i] = x[i] * scale * (float)gain[i];
}

__global__ void matVec(float *y,        // [rows]
                       const Weight *W, // [rows][cols]
                       const float *x,  // [cols]
                       int rows, int cols)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    const Weight *own = W + (size_t)row * cols;
    float sum = 0;
    for (int col = 0; col < cols; col++) sum += (float)own[col] * x[col];
    y[row] = sum;
}

// `angle` has the cosine and the sine.
__device__ inline float2 turned(float a, float b, float2 angle)
{
    return make_float2(a * angle.x - b * angle.y, a * angle.y + b * angle.x);
}

// A block takes one head of the queries or of the keys. Its number d goes with d + headDim / 2.
__global__ void rotate(float *heads,         // [gridDim.x][headDim]
                       const float2 *angles, // [context][headDim / 2]
                       const int *position, int headDim)
{
    float *own = heads + blockIdx.x * headDim;
    int pairs = headDim / 2;
    for (int d = threadIdx.x; d < pairs; d += blockDim.x) {
        float2 pair = turned(own[d], own[d + pairs], angles[(size_t)*position * pairs + d]);
        own[d] = pair.x;
        own[d + pairs] = pair.y;
    }
}

// A block takes one head.
__global__ void append(float *keys, float *values,     // [kvHeads][context][headDim]
                       const float *k, const float *v, // [kvHeads][headDim]
                       const int *position, int context, int headDim)
{
    size_t row = ((size_t)blockIdx.x * context + *position) * headDim;
    for (int d = threadIdx.x; d < headDim; d += blockDim.x) {
        keys[row + d] = k[blockIdx.x * headDim + d];
        values[row + d] = v[blockIdx.x * headDim + d];
    }
}

// A block takes one head, whose query sees the keys from 0 to the position. So many neighbouring
// heads as `groupHeads` share their keys and values.
__global__ void attend(float *mixed, const float *q,           // [heads][headDim]
                       const float *keys, const float *values, // [kvHeads][context][headDim]
                       float *scores,                          // [heads][context]
                       const int *position, int groupHeads, int headDim, int context)
{
    int head = blockIdx.x, kvHead = head / groupHeads, seen = *position + 1;
    q += head * headDim;
    keys += (size_t)kvHead * context * headDim;
    values += (size_t)kvHead * context * headDim;
    scores += (size_t)head * context;

    // 1. The threads share out the keys, and work out their scores.
    float rowMax = -INFINITY, rowSum = 0;
    for (int key = threadIdx.x; key < seen; key += blockDim.x) {
        const float *k = keys + (size_t)key * headDim;
        float score = 0;
        for (int d = 0; d < headDim; d++) score += q[d] * k[d];
        scores[key] = score * rsqrtf(headDim);
        rowMax = fmaxf(rowMax, scores[key]);
    }

    // 2. The softmax. The barrier in blockSum also lets every thread see all the weights.
    rowMax = blockMax(rowMax);
    for (int key = threadIdx.x; key < seen; key += blockDim.x) {
        scores[key] = expf(scores[key] - rowMax);
        rowSum += scores[key];
    }
    rowSum = blockSum(rowSum);

    // 3. Now they share out the numbers of the result.
    for (int d = threadIdx.x; d < headDim; d += blockDim.x) {
        float sum = 0;
        for (int key = 0; key < seen; key++) sum += scores[key] * values[(size_t)key * headDim + d];
        mixed[head * headDim + d] = sum / rowSum;
    }
}

__device__ inline float silu(float gate) { return gate / (1 + expf(-gate)); }

__global__ void swiglu(float *gated,        // [hidden]
                       const float *gateUp, // [hidden][2]
                       int hidden)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < hidden) gated[i] = silu(gateUp[2 * i]) * gateUp[2 * i + 1];
}

// All three arrays are [width]. The sum may take the place of x.
__global__ void addResidual(float *sum, const float *x, const float *change, int width)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < width) sum[i] = x[i] + change[i];
}
