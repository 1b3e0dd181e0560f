// Repair: large inputs give NaN.
//
// The sigmoid of x is exp(x) / (exp(x) + 1). It is the softmax of the two numbers x and 0, and lies
// between 0 and 1. The inputs lie between -200 and 200.
#include "common.h"

__device__ float sigmoid(float x) { return expf(x) / (expf(x) + 1); }

#include "checks/74_stableSigmoid.h"
