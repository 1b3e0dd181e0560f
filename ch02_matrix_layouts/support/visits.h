// Which thread of printThreadInfo reached each element, and the host's check of that.
#pragma once

#include "../../common/lab.h"

typedef struct {
    uint3 thread, block;
    int value;
} Visit;

// The host goes the other way: from an element to the thread that should have had it.
static inline bool checkVisits(const Visit *visits, const int *A, int nx, int ny, dim3 block)
{
    for (int idx = 0; idx < nx * ny; idx++) {
        int ix = idx % nx, iy = idx / nx;
        if (visits[idx].value != A[idx] ||
            !sameDims(visits[idx].block, dim3(ix / block.x, iy / block.y, 0)) ||
            !sameDims(visits[idx].thread, dim3(ix % block.x, iy % block.y, 0))) {
            printNote("element (%d, %d) was not visited by its own thread", ix, iy);
            return false;
        }
    }
    return true;
}
