// Share out the elements so that no warp diverges.
//
// A kernel takes one branch for even elements and another for odd ones. Return the element that
// each of its n threads should take: every element once, and in each warp only even ones or only
// odd ones. n is a multiple of 64.
#include "common.h"

__device__ int elementFor(int thread, int n)
{
    return thread; // TODO: every warp now has both kinds
}

#include "checks/28_warpsAgree.h"
