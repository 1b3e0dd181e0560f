// The counts show the loads as they are written. The estimate leaves out those that nvcc would.
#pragma once

#include "../request.h"

typedef enum {
    STANDS_ALONE,
    REPEATS_LOAD, // as that of a loop's limit does, which nvcc keeps in a register
    WIDENS_LOAD,  // it takes the next word of an aligned 16 bytes of shared memory
} Merging;

// To be called for each of a warp's requests to memory, in their order.
Merging emuMergingOf(const Request *request, unsigned warp);
// At a barrier, and at the end of a block.
void emuForgetLoads(unsigned warp);
