// Write attention in which no token can see a later one.
#include "common.h"

__global__ void attendCausally(const float *Q, const float *K, const float *V, float *out)
{
    unsigned lane = threadIdx.x;
    float query = Q[blockIdx.x * 32 + lane], largest = -INFINITY, sum = 0, result = 0;
    for (unsigned key = 0; key <= blockIdx.x; key++) {
        float score = query * K[key * 32 + lane];
        for (int bit = 16; bit > 0; bit /= 2) score += __shfl_xor_sync(0xFFFFFFFF, score, bit);
        float now = fmaxf(largest, score);
        float shrink = expf(largest - now), weight = expf(score - now);
        sum = sum * shrink + weight;
        result = result * shrink + weight * V[key * 32 + lane];
        largest = now;
    }
    out[blockIdx.x * 32 + lane] = result / sum;
}

#include "checks/78_causalAttention.h"
