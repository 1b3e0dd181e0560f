// The seats are added only if the count is still the one that was tested.
#include "common.h"

__device__ bool bookSeats(int *taken, int wanted, int seats)
{
    int seen = *(volatile int *)taken;
    while (seen + wanted <= seats) {
        int found = atomicCAS(taken, seen, seen + wanted);
        if (found == seen) return true;
        seen = found;
    }
    return false;
}

#include "checks/50_bookSeats.h"
