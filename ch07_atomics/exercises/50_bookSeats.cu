// Repair: together, the threads can book more seats than there are.
//
// If `wanted` more seats are free, bookSeats should add them to *taken and return true. Otherwise
// it should change nothing, and return false. It must never refuse a booking that fits, so do not
// add the seats first and give them back later. Many threads call it at once.
#include "common.h"

__device__ bool bookSeats(int *taken, int wanted, int seats)
{
    if (*taken + wanted > seats) return false;
    atomicAdd(taken, wanted);
    return true;
}

#include "checks/50_bookSeats.h"
