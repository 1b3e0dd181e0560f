// Lay out particles so that reading one field is coalesced.
//
// n particles have 4 float fields each, all in one array of 4 * n floats. Return the place of one
// field of one particle. Thread i works on particle i, and a warp that reads one field should fetch
// 4 sectors. n is a multiple of 32.
#include "common.h"

__device__ int placeOf(int particle, int field, int n)
{
    return 4 * particle + field; // TODO: this is an array of structs
}

#include "checks/32_particleFields.h"
