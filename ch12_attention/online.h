// A maximum and a sum of exponentials, both in one pass over the values.
#pragma once

#include <float.h>

// Start with {-FLT_MAX, 0}. From -INFINITY, a masked first value would give infinity - infinity.
typedef struct {
    float largest;
    double sum; // of expf(value - largest), over the values so far
} Running;

__device__ inline void takeValue(Running *running, float value)
{
    if (value > running->largest) {
        running->sum *= expf(running->largest - value);
        running->largest = value;
    }
    running->sum += expf(value - running->largest);
}
