// The choice of the next token. Each kernel is one block.
#pragma once

#include "../ch12_attention/rowReductions.h"
#include "model.h"

enum { SAMPLING_THREADS = 1024 };

// Each thread names a token and its score, and gets the first of those with the highest score. A
// float holds every token's number exactly.
__device__ inline int blockArgmax(float score, int token)
{
    bool isBest = !(score < blockMax(score));
    return (int)-blockMax(isBest ? -(float)token : -INFINITY);
}

__global__ void __launch_bounds__(SAMPLING_THREADS)
    argmax(int *token, const float *logits, int vocabulary) // the logits are [vocabulary]
{
    float best = -INFINITY;
    int own = 0;
#pragma unroll 16
    for (int i = threadIdx.x; i < vocabulary; i += SAMPLING_THREADS) {
        float logit = logits[i];
        if (logit > best) best = logit, own = i;
    }
    int winner = blockArgmax(best, own);
    if (threadIdx.x == 0) *token = winner;
}

// Each bit of the result depends on every bit of the argument. The constants are SplitMix64's.
__device__ inline uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
    return bits ^ (bits >> 31);
}

// Add this to every logit, and the largest sum is a token drawn from their softmax.
__device__ inline float gumbelNoise(uint64_t stream, int token)
{
    float uniform = ((float)(scramble(stream + token) >> 41) + 0.5f) / (1 << 23);
    return -logf(-logf(uniform));
}

// The chance of the tokens whose logits are above `least`, all together.
__device__ inline float chanceAbove(float least, const float *logits, int vocabulary, float largest,
                                    float temperature)
{
    float above = 0, all = 0;
    for (int i = threadIdx.x; i < vocabulary; i += SAMPLING_THREADS) {
        float weight = expf((logits[i] - largest) / temperature);
        all += weight;
        if (logits[i] > least) above += weight;
    }
    return blockSum(above) / blockSum(all);
}

// A token is allowed if the likelier ones have less than topP together. If the one that is drawn is
// not, then neither is any that is less likely, and the next draw leaves them all out.
__global__ void __launch_bounds__(SAMPLING_THREADS)
    sample(int *token, const float *logits, int vocabulary, const int *position, Sampling how)
{
    float largest = -INFINITY, least = -INFINITY;
    for (int i = threadIdx.x; i < vocabulary; i += SAMPLING_THREADS)
        largest = fmaxf(largest, logits[i]);
    largest = blockMax(largest);

    uint64_t stream = scramble(how.seed) + *position;
    int drawn;
    do {
        stream = scramble(stream + 1);
        float best = -INFINITY;
        int own = 0;
        for (int i = threadIdx.x; i < vocabulary; i += SAMPLING_THREADS) {
            float score = (logits[i] - largest) / how.temperature + gumbelNoise(stream, i);
            if (logits[i] > least && score > best) best = score, own = i;
        }
        drawn = blockArgmax(best, own);
        least = logits[drawn];
    } while (how.topP < 1 &&
             chanceAbove(least, logits, vocabulary, largest, how.temperature) >= how.topP);
    if (threadIdx.x == 0) *token = drawn;
}
