// List each newly seen vertex once, and not once for each edge.
#include "common.h"

__global__ void mark(int *fresh, int *count, // [vertices], and how many it holds
                     int *isSeen,            // [vertices], each 0 or 1
                     const int *ends,        // [edges]
                     int edges)
{
    int e = blockIdx.x * blockDim.x + threadIdx.x;
    if (e >= edges) return;
    int v = ends[e];
    if (atomicExch(&isSeen[v], 1)) return;
    fresh[atomicAdd(count, 1)] = v;
}

#include "checks/99_onlyOnce.h"
