// One token's way through the whole model, which is called the forward pass.
#pragma once

#include "launches.h"

static inline void multiplyBy(Matrix W, float *y, const float *x, Kernels run, cudaStream_t stream)
{
    run.matVec(y, W.weights, x, W.rows, W.cols, stream);
}

// Reads row l of x, and writes row l + 1.
static inline void runLayer(const Model *m, int l, Kernels run, cudaStream_t stream)
{
    Config c = m->config;
    Layer layer = m->layers[l];
    float *x = m->x + (size_t)l * c.width, *next = x + c.width;
    float *q = m->qkv, *k = q + c.heads * c.headDim, *v = k + c.kvHeads * c.headDim;
    dim3 block(PLAIN_THREADS), grid(blocksFor(c.width, PLAIN_THREADS));

    // 1. Attention: the token gathers from those before it.
    run.rmsNorm(m->normed, x, layer.attentionGain.weights, c.width, c.epsilon, stream);
    multiplyBy(layer.qkv, m->qkv, m->normed, run, stream);
    run.rotate(q, m->angles, m->position, c.heads + c.kvHeads, c.headDim, stream); // and k
    append<<<c.kvHeads, 64, 0, stream>>>(layer.keys, layer.values, k, v, m->position, c.context,
                                         c.headDim);
    run.attend(m->mixed, q, layer.keys, layer.values, m->scores, m->position, c.heads, c.kvHeads,
               c.headDim, c.context, stream);
    multiplyBy(layer.out, m->change, m->mixed, run, stream);
    addResidual<<<grid, block, 0, stream>>>(next, x, m->change, c.width);

    // 2. The feed-forward layer: the token is worked on by itself.
    run.rmsNorm(m->normed, next, layer.forwardGain.weights, c.width, c.epsilon, stream);
    multiplyBy(layer.gateUp, m->gateUp, m->normed, run, stream);
    run.swiglu(m->gated, m->gateUp, c.hidden, stream);
    multiplyBy(layer.down, m->change, m->gated, run, stream);
    addResidual<<<grid, block, 0, stream>>>(next, next, m->change, c.width);
}

__global__ void advance(int *position) { ++*position; }

// From the logits to the next token.
static inline void choose(const Model *m, Kernels run, cudaStream_t stream)
{
    int vocabulary = m->config.vocabulary;
    if (m->sampling.temperature == 0)
        run.argmax(m->token, m->logits, vocabulary, stream);
    else
        sample<<<1, SAMPLING_THREADS, 0, stream>>>(m->token, m->logits, vocabulary, m->position,
                                                   m->sampling);
    advance<<<1, 1, 0, stream>>>(m->position);
}

// Takes *token at *position, and leaves the next token and the next position there.
static inline void forward(const Model *m, Kernels run, cudaStream_t stream)
{
    Config c = m->config;
    run.embed(m->x, m->embedding.weights, m->token, c.width, stream);
    for (int l = 0; l < c.layers; l++) runLayer(m, l, run, stream);
    const float *last = m->x + (size_t)c.layers * c.width;
    run.rmsNorm(m->normed, last, m->finalGain.weights, c.width, c.epsilon, stream);
    multiplyBy(m->head, m->logits, m->normed, run, stream);
    choose(m, run, stream);
}
