// Find each short row's spread, with cooperative groups.
#include "common.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

__global__ void spreadOfRows(int *spreads,  // [rows]
                             const int *in, // [rows][16]
                             int rows)
{
    cg::thread_block_tile<16> tile = cg::tiled_partition<16>(cg::this_thread_block());
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 16;
    if (row >= rows) return; // the whole tile does
    int value = in[row * 16 + tile.thread_rank()];
    int largest = cg::reduce(tile, value, cg::greater<int>()),
        smallest = cg::reduce(tile, value, cg::less<int>());
    if (tile.thread_rank() == 0) spreads[row] = largest - smallest;
}

#include "checks/104_rowsByGroups.h"
