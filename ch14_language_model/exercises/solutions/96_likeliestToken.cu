// Find the token with the largest logit.
#include "common.h"

enum { THREADS = 256 };

__global__ void firstLargest(int *token, const float *logits, int vocabulary)
{
    __shared__ float largest[THREADS];
    __shared__ int places[THREADS];
    int tid = threadIdx.x, place = 0;
    float best = -INFINITY;
    for (int i = tid; i < vocabulary; i += THREADS) {
        float logit = logits[i];
        if (logit > best) best = logit, place = i;
    }
    largest[tid] = best, places[tid] = place;
    for (int stride = THREADS / 2; stride > 0; stride /= 2) {
        __syncthreads();
        if (tid >= stride) continue;
        float other = largest[tid + stride];
        if (other > largest[tid] || (other == largest[tid] && places[tid + stride] < places[tid]))
            largest[tid] = other, places[tid] = places[tid + stride];
    }
    if (tid == 0) *token = places[0];
}

void launchArgmax(int *token, const float *logits, int vocabulary, cudaStream_t stream)
{
    firstLargest<<<1, THREADS, 0, stream>>>(token, logits, vocabulary);
}

#include "checks/96_likeliestToken.h"
