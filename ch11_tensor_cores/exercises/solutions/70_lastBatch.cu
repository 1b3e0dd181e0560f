// Repair: the last tile is read before it has arrived.
#include "common.h"

#include <cuda_pipeline.h>

enum { GROUP = 64 };

__global__ void reverseGroups(const float *in, float *out, int n)
{
    __shared__ float tiles[2][GROUP];
    int t = threadIdx.x;
    __pipeline_memcpy_async(&tiles[0][t], &in[t], sizeof(float));
    __pipeline_commit();
    for (int first = 0, now = 0; first < n; first += GROUP, now ^= 1) {
        if (first + GROUP < n)
            __pipeline_memcpy_async(&tiles[now ^ 1][t], &in[first + GROUP + t], sizeof(float));
        __pipeline_commit();
        __pipeline_wait_prior(1);
        __syncthreads();
        out[first + t] = tiles[now][GROUP - 1 - t];
        __syncthreads();
    }
}

#include "checks/70_lastBatch.h"
