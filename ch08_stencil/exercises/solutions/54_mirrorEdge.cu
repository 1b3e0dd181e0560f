// Mirror the array at its ends, in place of repeating the last element.
#include "common.h"

__device__ int mirrorIndex(int i, int n)
{
    if (n == 1) return 0;
    while (i < 0 || i >= n) i = i < 0 ? -i : 2 * (n - 1) - i;
    return i;
}

#include "checks/54_mirrorEdge.h"
