// The launch of each plain kernel. They stand in a table, so that another can take the place of
// one.
#pragma once

#include "plain.h"
#include "sampling.h"

typedef struct {
    void (*embed)(float *x, const Weight *embedding, const int *token, int width, cudaStream_t);
    void (*rmsNorm)(float *normed, const float *x, const Weight *gain, int width, float epsilon,
                    cudaStream_t);
    void (*matVec)(float *y, const Weight *W, const float *x, int rows, int cols, cudaStream_t);
    void (*rotate)(float *heads, const float2 *angles, const int *position, int count, int headDim,
                   cudaStream_t);
    void (*attend)(float *mixed, const float *q, const float *keys, const float *values,
                   float *scores, const int *position, int heads, int kvHeads, int headDim,
                   int context, cudaStream_t);
    void (*swiglu)(float *gated, const float *gateUp, int hidden, cudaStream_t);
    void (*argmax)(int *token, const float *logits, int vocabulary, cudaStream_t);
} Kernels;

static void launchEmbed(float *x, const Weight *embedding, const int *token, int width,
                        cudaStream_t stream)
{
    embed<<<blocksFor(width, PLAIN_THREADS), PLAIN_THREADS, 0, stream>>>(x, embedding, token,
                                                                         width);
}

static void launchRmsNorm(float *normed, const float *x, const Weight *gain, int width,
                          float epsilon, cudaStream_t stream)
{
    rmsNorm<<<1, PLAIN_THREADS, 0, stream>>>(normed, x, gain, width, epsilon);
}

// There are few rows, so small blocks reach more SMs.
static void launchMatVec(float *y, const Weight *W, const float *x, int rows, int cols,
                         cudaStream_t stream)
{
    matVec<<<blocksFor(rows, 32), 32, 0, stream>>>(y, W, x, rows, cols);
}

static void launchRotate(float *heads, const float2 *angles, const int *position, int count,
                         int headDim, cudaStream_t stream)
{
    rotate<<<count, 64, 0, stream>>>(heads, angles, position, headDim);
}

static void launchAttend(float *mixed, const float *q, const float *keys, const float *values,
                         float *scores, const int *position, int heads, int kvHeads, int headDim,
                         int context, cudaStream_t stream)
{
    attend<<<heads, PLAIN_THREADS, 0, stream>>>(mixed, q, keys, values, scores, position,
                                                heads / kvHeads, headDim, context);
}

static void launchSwiglu(float *gated, const float *gateUp, int hidden, cudaStream_t stream)
{
    swiglu<<<blocksFor(hidden, PLAIN_THREADS), PLAIN_THREADS, 0, stream>>>(gated, gateUp, hidden);
}

static void launchArgmax(int *token, const float *logits, int vocabulary, cudaStream_t stream)
{
    argmax<<<1, SAMPLING_THREADS, 0, stream>>>(token, logits, vocabulary);
}

static const Kernels PLAIN_KERNELS = {launchEmbed,  launchRmsNorm, launchMatVec, launchRotate,
                                      launchAttend, launchSwiglu,  launchArgmax};
