// List each newly seen vertex once, and not once for each edge.
//
// Thread e looks at the vertex at the end of edge e. If that was not yet seen, it must be marked,
// and be added to the list, in any order. Each access to the list is an atomic, and still a vertex
// can be listed twice.
#include "common.h"

__global__ void mark(int *fresh, int *count, // [vertices], and how many it holds
                     int *isSeen,            // [vertices], each 0 or 1
                     const int *ends,        // [edges]
                     int edges)
{
    int e = blockIdx.x * blockDim.x + threadIdx.x;
    if (e >= edges) return;
    int v = ends[e];
    if (isSeen[v]) return;
    isSeen[v] = 1;
    fresh[atomicAdd(count, 1)] = v;
}

#include "checks/99_onlyOnce.h"
