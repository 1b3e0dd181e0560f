// Merge the results of two online passes.
//
// A Part describes some values: their largest, and the sum of expf(value - largest) over them.
// Return the Part of all the values of `a` and `b` together. A Part of no values is {-INFINITY, 0},
// and both may be such. With this function, one reduction can take the place of two.
#include "common.h"

typedef struct {
    float largest, sum;
} Part;

__device__ Part merge(Part a, Part b)
{
    // TODO
    return a;
}

#include "checks/75_mergeTwo.h"
