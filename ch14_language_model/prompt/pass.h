// Step 6: all the tokens of a prompt go through each layer together, on lesson 13's matmulMma and
// lesson 15's attentionTensor. That fills the KV cache, from position 0 on.
#pragma once

#include "../../ch13_flash_attention/tensor/steps.h" // first, since it makes Input bfloat16

#include "../../ch11_tensor_cores/mma/step.h"
#include "../memory.h"
#include "columns.h"

// Room for the columns. Each product reads `narrow` and writes `wide`.
typedef struct {
    int tokens, pitch;
    int *prompt;    // [tokens]
    float *X;       // [width][pitch]
    Weight *narrow; // [at most the most rows of a matrix][pitch]
    float *wide;    // the same
    Weight *heads;  // [2 * heads + 2 * kvHeads][tokens][headDim]: Q, K, V and O
} Prompt;

static inline Prompt newPrompt(Config c, const int *tokens, int count)
{
    size_t pitch = padded(count), rows = (size_t)fmax(fmax(qkvWidth(c), 2 * c.hidden), c.width);
    Prompt p = {count,
                (int)pitch,
                (int *)onDevice(count * sizeof(int)),
                newFloats(c.width * pitch),
                (Weight *)onDevice(rows * pitch * sizeof(Weight)),
                newFloats(rows * pitch),
                (Weight *)onDevice(sizeof(Weight) * 2 * (c.heads + c.kvHeads) * count * c.headDim)};
    CHECK(cudaMemcpy(p.prompt, tokens, count * sizeof(int), cudaMemcpyDefault));
    return p;
}

static inline void freePrompt(Prompt p)
{
    void *d_all[] = {p.prompt, p.X, p.narrow, p.wide, p.heads};
    for (int i = 0; i < COUNT_OF(d_all); i++) CHECK(cudaFree(d_all[i]));
}

static inline dim3 gridForColumns(Prompt p, int rows)
{
    return dim3(p.pitch / STRIP_TOKENS, blocksFor(rows, STRIP_DEPTH));
}

static inline void readPrompt(const Model *m, Prompt p, int device)
{
    Config c = m->config;
    TensorStep product = mmaStep<BAND>(device);
    size_t ofHead = (size_t)p.tokens * c.headDim;
    Weight *K = p.heads + c.heads * ofHead, *V = K + c.kvHeads * ofHead,
           *O = V + c.kvHeads * ofHead;
    Problem attention = {p.heads, K, V, O, c.heads, c.kvHeads, p.tokens, true};
    dim3 block(STRIP_TOKENS, STRIP_DEPTH), strips = gridForColumns(p, 1);

    embedColumns<<<gridForColumns(p, c.width), block>>>(p.X, m->embedding.weights, p.prompt,
                                                        c.width, p.tokens, p.pitch);
    for (int l = 0;; l++) {
        Layer layer = m->layers[l];
        normColumns<<<strips, block>>>(p.narrow, p.X, l > 0 ? p.wide : NULL,
                                       layer.attentionGain.weights, c.width, p.pitch, c.epsilon);
        launchStep(product, layer.qkv.weights, p.narrow, p.wide, layer.qkv.rows, p.pitch, c.width);
        rotateColumns<<<gridForColumns(p, layer.qkv.rows / 2), block>>>(
            p.heads, layer.keys, layer.values, p.wide, m->angles, c, p.tokens, p.pitch);
        if (l == c.layers - 1) break; // the rest would only lead to logits that nobody wants

        if (c.headDim == 64) launchTensorStep<64>(TENSOR_STEPS - 1, attention, 0);
        if (c.headDim == 128) launchTensorStep<128>(TENSOR_STEPS - 1, attention, 0);
        headsToColumns<<<gridForColumns(p, layer.out.cols), block>>>(p.narrow, O, c, p.tokens,
                                                                     p.pitch);
        launchStep(product, layer.out.weights, p.narrow, p.wide, c.width, p.pitch, layer.out.cols);

        normColumns<<<strips, block>>>(p.narrow, p.X, p.wide, layer.forwardGain.weights, c.width,
                                       p.pitch, c.epsilon);
        launchStep(product, layer.gateUp.weights, p.narrow, p.wide, 2 * c.hidden, p.pitch, c.width);
        swigluColumns<<<gridForColumns(p, c.hidden), block>>>(p.narrow, p.wide, c.hidden, p.pitch);
        launchStep(product, layer.down.weights, p.narrow, p.wide, c.width, p.pitch, c.hidden);
    }
    CHECK(cudaGetLastError());
}
