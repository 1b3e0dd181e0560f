// Step 4: tiles that are wholly masked are left out, and those with no mask at all are not tested.
#pragma once

#include "pipelined.h"

// So many heads are worked on side by side. With all at once, no K or V would stay in the L2 cache.
enum { HEADS_TOGETHER = 8 };

template <int HEAD_DIM>
__global__ void __launch_bounds__(TENSOR_THREADS, 2) attentionTensor(Problem problem)
{
#ifdef HAS_SM_80
    // The last queries have the most keys. They start first, so that short blocks fill the last
    // wave.
    unsigned firstHead = blockIdx.y / HEADS_TOGETHER * HEADS_TOGETHER;
    unsigned heads = min(HEADS_TOGETHER, gridDim.y - firstHead);
    unsigned turn = (blockIdx.y - firstHead) * gridDim.x + blockIdx.x;
    int head = firstHead + turn % heads;
    int firstQuery = (gridDim.x - 1 - turn / heads) * BLOCK_QUERIES;
    attendPipelined<HEAD_DIM>(problem, head, firstQuery, firstMaskedKey(problem, firstQuery),
                              endOfKeys(problem, firstQuery));
#endif
}
