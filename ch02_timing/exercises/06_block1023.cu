// Count the warps in blocks of 1023 and of 1024.
//
// A GPU runs threads in warps of 32, and a warp never spans two blocks. Return how many warps
// a launch for n elements starts. On a GPU (--gpu), the check also times the two blocks.
#include "common.h"

int warpsLaunched(int n, int threadsInBlock)
{
    return (n + 31) / 32; // TODO: true only if no lane is wasted
}

#include "checks/06_block1023.h"
