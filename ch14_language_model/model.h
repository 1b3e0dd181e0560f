// A language model of the Llama family, as it lies in the device's memory.
#pragma once

#include "../common/lab.h"

#include <cuda_bf16.h>

typedef __nv_bfloat16 Weight;

typedef struct {
    int layers;
    int width;          // the numbers that stand for a token, between the layers
    int heads, kvHeads; // of queries; of keys and values
    int headDim;        // the numbers in one head
    int hidden;         // the width inside the feed-forward layer
    int vocabulary;     // the tokens that there are
    int context;        // the tokens that the KV cache has room for
    float epsilon;      // for the RMS norm
    bool isTied;        // the embedding serves as the head too
} Config;

enum { ZERO_POINT = 128 }; // the byte that stands for a weight of 0

// A row for each result.
typedef struct {
    int rows, cols;
    Weight *weights; // [rows][cols]
    uint8_t *bytes;  // [rows][cols]; NULL before step 7
    float *scales;   // [rows]; the same
} Matrix;

typedef struct {
    Matrix attentionGain, forwardGain; // [1][width]
    Matrix qkv;                        // [(heads + 2 * kvHeads) * headDim][width]
    Matrix out;                        // [width][heads * headDim]
    Matrix gateUp;                     // [2 * hidden][width], a gate's row and an up's in turn
    Matrix down;                       // [width][hidden]
    float *keys, *values;              // [kvHeads][context][headDim]
} Layer;

// With a temperature of 0 the likeliest token is taken.
typedef struct {
    float temperature, topP;
    uint64_t seed;
} Sampling;

typedef struct {
    Config config;
    Sampling sampling;
    Matrix embedding, head; // [vocabulary][width]
    Matrix finalGain;       // [1][width]
    Layer *layers;          // this array alone is on the host
    float2 *angles;         // [context][headDim / 2], each a cosine and a sine

    // What a token leaves behind. A row of x for each layer is of use only to the check.
    int *token, *position;
    float *x;      // [layers + 1][width]
    float *normed; // [width]
    float *change; // [width]
    float *qkv;    // [heads + 2 * kvHeads][headDim]
    float *scores; // [heads][context]
    float *mixed;  // [heads][headDim]
    float *gateUp; // [hidden][2]
    float *gated;  // [hidden]
    float *logits; // [vocabulary]
} Model;

__host__ __device__ inline int qkvWidth(Config c) { return (c.heads + 2 * c.kvHeads) * c.headDim; }
