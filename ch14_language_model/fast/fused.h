// The forward pass from step 3 on, with five kernels for a layer in the place of twelve.
#pragma once

#include "../forward.h"
#include "attention.h"
#include "products.h"

static inline cudaLaunchConfig_t launchFor(Matrix W, cudaStream_t stream, bool isDependent)
{
    dim3 block(threadsForPieces(W.cols)), grid(blocksFor(W.rows, BLOCK_ROWS));
    return launchOf(grid, block, stream, isDependent);
}

template <int BITS>
static inline void runFusedLayer(const Model *m, int l, cudaStream_t stream, bool isDependent)
{
    Config c = m->config;
    Layer layer = m->layers[l];
    float *x = m->x + (size_t)l * c.width, *next = x + c.width;

    cudaLaunchConfig_t launch = launchFor(layer.qkv, stream, isDependent);
    CHECK(cudaLaunchKernelEx(&launch, normMatVec<BITS>, m->qkv, layer.qkv, x,
                             layer.attentionGain.weights, c.epsilon));
    launch = launchOf(c.heads, HEAD_THREADS, stream, isDependent);
    CHECK(cudaLaunchKernelEx(&launch, c.headDim == 64 ? attendFused<64> : attendFused<128>,
                             m->mixed, m->qkv, layer.keys, layer.values, m->angles, m->position,
                             c));
    launch = launchFor(layer.out, stream, isDependent);
    CHECK(cudaLaunchKernelEx(&launch, matVecAdd<BITS>, next, x, layer.out, m->mixed));

    launch = launchFor(layer.gateUp, stream, isDependent);
    CHECK(cudaLaunchKernelEx(&launch, normMatVecGate<BITS>, m->gated, layer.gateUp, next,
                             layer.forwardGain.weights, c.epsilon));
    launch = launchFor(layer.down, stream, isDependent);
    CHECK(cudaLaunchKernelEx(&launch, matVecAdd<BITS>, next, next, layer.down, m->gated));
}

// The embedding is an ordinary launch, so all of the last token's work has ended by then.
template <int BITS>
static inline void forwardFused(const Model *m, cudaStream_t stream, bool isDependent)
{
    Config c = m->config;
    launchEmbed(m->x, m->embedding.weights, m->token, c.width, stream);
    for (int l = 0; l < c.layers; l++) runFusedLayer<BITS>(m, l, stream, isDependent);
    cudaLaunchConfig_t launch = launchFor(m->head, stream, isDependent);
    CHECK(cudaLaunchKernelEx(&launch, normMatVec<BITS>, m->logits, m->head,
                             m->x + (size_t)c.layers * c.width, m->finalGain.weights, c.epsilon));
    choose(m, PLAIN_KERNELS, stream);
}
