// Mirror the array at its ends, in place of repeating the last element.
//
// For an index i that may lie outside an array of n elements, return the index to read. Before
// a b c d come ... d c b, and after it come c b a ...: the element at the end is not doubled. The
// stencil has a radius of 4 and the array may be shorter than that, so an index may have to be
// mirrored several times. An array of one element is that element everywhere.
#include "common.h"

__device__ int mirrorIndex(int i, int n)
{
    return i < 0 ? 0 : i >= n ? n - 1 : i; // TODO: this repeats the element at each end
}

#include "checks/54_mirrorEdge.h"
