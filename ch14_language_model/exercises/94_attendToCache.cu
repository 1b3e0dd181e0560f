// Work out one token's attention over the KV cache.
//
// Head h uses the keys and values of head h / (heads / kvHeads), from 0 up to and with *position.
// The rest of the cache holds rubbish. A key's score is its dot product with the head's query, over
// sqrt(headDim), and may be in the hundreds. The result is the sum of the values, weighted by the
// softmax of the scores. A head has at most 128 numbers. The check counts the sectors that you
// load, so let neighbouring lanes take neighbouring numbers of a key. Exercise 90 has the rules for
// the launch.
#include "common.h"

// TODO: a kernel

void launchAttend(float *mixed, const float *q,           // [heads][headDim]
                  const float *keys, const float *values, // [kvHeads][context][headDim]
                  float *scores,                          // [heads][context], yours to use or not
                  const int *position, int heads, int kvHeads, int headDim, int context,
                  cudaStream_t stream)
{
    // TODO: its launch, in the stream
}

#include "checks/94_attendToCache.h"
