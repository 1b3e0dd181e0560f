// Find the best score in each group, with few atomics on global memory.
//
// Player i is in group groupOf[i], and has scores[i] points, which may be negative. best[g] starts
// as INT_MIN, and should end as the highest score in group g. atomicMax(address, value) does for a
// maximum of ints what atomicAdd does for a sum. The grid has only a few blocks, and each is given
// groups * sizeof(int) bytes of dynamic shared memory. A block may change each element of `best` at
// most once.
#include "common.h"

#include <limits.h>

__global__ void bestInGroup(const int *groupOf, const int *scores, int n, int *best, int groups)
{
    // TODO
}

#include "checks/52_bestInGroup.h"
