// Step 6 keeps a column for each token of the prompt, so that a weight matrix can multiply them all
// at once. A row has `pitch` columns, and those past the last token are only padding.
#pragma once

#include "../plain.h"

// Eight floats of a row fill a sector, so a block is that wide.
enum { STRIP_TOKENS = 8, STRIP_DEPTH = 128 };

// In this kernel and the next three, the grid is (pitch / STRIP_TOKENS) x (rows / STRIP_DEPTH).
__device__ inline int ownToken(void) { return blockIdx.x * STRIP_TOKENS + threadIdx.x; }
__device__ inline int ownRow(void) { return blockIdx.y * STRIP_DEPTH + threadIdx.y; }

__global__ void embedColumns(float *X,                // [width][pitch]
                             const Weight *embedding, // [vocabulary][width]
                             const int *prompt,       // [tokens]
                             int width, int tokens, int pitch)
{
    int t = ownToken(), i = ownRow();
    if (i >= width) return;
    X[(size_t)i * pitch + t] = t < tokens ? (float)embedding[(size_t)prompt[t] * width + i] : 0;
}

// A row here is a pair of numbers of one head. The heads go where attentionTensor wants them, and
// the keys and values into the cache too.
__global__ void rotateColumns(Weight *heads,              // [heads + 2 * kvHeads][tokens][headDim]
                              float *keys, float *values, // [kvHeads][context][headDim]
                              const float *QKV,           // [qkvWidth][pitch]
                              const float2 *angles, Config c, int tokens, int pitch)
{
    int t = ownToken(), pairs = c.headDim / 2, head = ownRow() / pairs, d = ownRow() % pairs;
    if (t >= tokens || head >= c.heads + 2 * c.kvHeads) return;
    const float *own = &QKV[(size_t)(head * c.headDim + d) * pitch + t];
    float2 pair = {own[0], own[(size_t)pairs * pitch]};
    bool isValue = head >= c.heads + c.kvHeads;
    if (!isValue) pair = turned(pair.x, pair.y, angles[(size_t)t * pairs + d]);
    Weight *narrow = &heads[((size_t)head * tokens + t) * c.headDim + d];
    narrow[0] = (Weight)pair.x, narrow[pairs] = (Weight)pair.y;
    if (head < c.heads) return;
    size_t kvHead = (head - c.heads) % c.kvHeads;
    float *kept = (isValue ? values : keys) + (kvHead * c.context + t) * c.headDim + d;
    kept[0] = pair.x, kept[pairs] = pair.y;
}

__global__ void headsToColumns(Weight *columns, // [heads * headDim][pitch]
                               const Weight *O, // [heads][tokens][headDim]
                               Config c, int tokens, int pitch)
{
    int t = ownToken(), i = ownRow(), head = i / c.headDim, d = i % c.headDim;
    if (head >= c.heads) return;
    columns[(size_t)i * pitch + t] =
        t < tokens ? O[((size_t)head * tokens + t) * c.headDim + d] : (Weight)0.0f;
}

__global__ void swigluColumns(Weight *gated,       // [hidden][pitch]
                              const float *gateUp, // [hidden][2][pitch]
                              int hidden, int pitch)
{
    int t = ownToken(), i = ownRow();
    if (i >= hidden) return;
    const float *own = &gateUp[(size_t)2 * i * pitch + t];
    gated[(size_t)i * pitch + t] = (Weight)(silu(own[0]) * own[pitch]);
}

// Adds the change to X, unless it is NULL, and norms each column. The arrays are [width][pitch],
// and a block goes down the whole of its columns.
__global__ void __launch_bounds__(STRIP_TOKENS *STRIP_DEPTH)
    normColumns(Weight *__restrict__ normed, float *__restrict__ X,
                const float *__restrict__ change, const Weight *__restrict__ gain, int width,
                int pitch, float epsilon)
{
    __shared__ float ofThread[STRIP_DEPTH][STRIP_TOKENS], scales[STRIP_TOKENS];
    float squares = 0;
    for (int i = threadIdx.y; i < width; i += STRIP_DEPTH) {
        size_t place = (size_t)i * pitch + ownToken();
        if (change) X[place] += change[place];
        squares += X[place] * X[place];
    }
    ofThread[threadIdx.y][threadIdx.x] = squares;
    __syncthreads();
    if (threadIdx.y == 0) {
        for (int y = 1; y < STRIP_DEPTH; y++) squares += ofThread[y][threadIdx.x];
        scales[threadIdx.x] = rsqrtf(squares / width + epsilon);
    }
    __syncthreads();
    for (int i = threadIdx.y; i < width; i += STRIP_DEPTH) {
        size_t place = (size_t)i * pitch + ownToken();
        normed[place] = (Weight)(X[place] * scales[threadIdx.x] * (float)gain[i]);
    }
}
