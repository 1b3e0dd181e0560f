// Work out the feed-forward layer's gate.
#include "common.h"

__global__ void gateRows(float *gated, const float2 *gateUp, int hidden)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= hidden) return;
    float2 row = gateUp[i];
    gated[i] = row.y * row.x / (1 + expf(-row.x));
}

void launchSwiglu(float *gated,        // [hidden]
                  const float *gateUp, // [hidden][2]
                  int hidden, cudaStream_t stream)
{
    gateRows<<<(hidden + 127) / 128, 128, 0, stream>>>(gated, (const float2 *)gateUp, hidden);
}

#include "checks/95_gate.h"
