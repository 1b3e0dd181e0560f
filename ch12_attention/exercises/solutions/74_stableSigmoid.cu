// Repair: large inputs give NaN.
#include "common.h"

__device__ float sigmoid(float x)
{
    float largest = fmaxf(x, 0);
    return expf(x - largest) / (expf(x - largest) + expf(-largest));
}

#include "checks/74_stableSigmoid.h"
