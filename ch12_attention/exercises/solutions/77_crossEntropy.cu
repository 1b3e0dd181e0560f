// Work out the loss of a classifier, and read its scores only once.
#include "common.h"

__global__ void crossEntropy(const float *scores, const int *labels, float *losses, int nx)
{
    const float *row = scores + blockIdx.x * nx;
    float mine = -1e30f, sum = 0;
    for (int ix = threadIdx.x; ix < nx; ix += 32) {
        float score = row[ix], now = fmaxf(mine, score);
        sum = sum * expf(mine - now) + expf(score - now);
        mine = now;
    }
    float largest = mine;
    for (int bit = 16; bit > 0; bit /= 2)
        largest = fmaxf(largest, __shfl_xor_sync(0xFFFFFFFF, largest, bit));
    sum *= expf(mine - largest);
    for (int bit = 16; bit > 0; bit /= 2) sum += __shfl_xor_sync(0xFFFFFFFF, sum, bit);
    if (threadIdx.x == 0) losses[blockIdx.x] = logf(sum) + (largest - row[labels[blockIdx.x]]);
}

#include "checks/77_crossEntropy.h"
