// Find each short row's spread, with cooperative groups.
//
// A row has 16 values, and its spread is the largest minus the smallest. The launch has a thread
// for each value. Give each row a tile of 16 threads, each of which loads one value. Use neither
// shared memory nor atomics.
#include "common.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

__global__ void spreadOfRows(int *spreads,  // [rows]
                             const int *in, // [rows][16]
                             int rows)
{
    // TODO
}

#include "checks/104_rowsByGroups.h"
