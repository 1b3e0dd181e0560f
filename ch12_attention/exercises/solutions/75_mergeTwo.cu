// Merge the results of two online passes.
#include "common.h"

typedef struct {
    float largest, sum;
} Part;

__device__ Part merge(Part a, Part b)
{
    Part both = {fmaxf(a.largest, b.largest), 0};
    if (both.largest == -INFINITY) return both;
    both.sum = a.sum * expf(a.largest - both.largest) + b.sum * expf(b.largest - both.largest);
    return both;
}

#include "checks/75_mergeTwo.h"
