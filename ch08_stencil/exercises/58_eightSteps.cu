// Take eight steps of a stencil in one launch.
//
// The n cells form a ring. In a step, all of them change at once: each becomes
// left ^ (itself | right), where left and right are its two neighbours. `out` should be `in` after
// eight steps. A block has 256 threads, and the grid has a thread for each cell, rounded up. The
// loads may take only twice the sectors that `in` fills, and there is no spare array: the steps in
// between have to stay in shared memory.
#include "common.h"

__global__ void eightSteps(const int *in, int *out, int n)
{
    // TODO
}

#include "checks/58_eightSteps.h"
