// Work out the feed-forward layer's gate.
//
// Each row of gateUp has a gate g and a value u. The result is u g sigmoid(g), where sigmoid(g) is
// 1 / (1 + exp(-g)). A gate may be in the hundreds, above 0 or below. Load each row with one
// request. Exercise 90 has the rules for the launch.
#include "common.h"

// TODO: a kernel

void launchSwiglu(float *gated,        // [hidden]
                  const float *gateUp, // [hidden][2]
                  int hidden, cudaStream_t stream)
{
    // TODO: its launch, in the stream
}

#include "checks/95_gate.h"
