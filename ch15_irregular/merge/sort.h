// Merge sort: each block sorts a tile, and then each pass merges the runs in pairs.
#pragma once

#include "tiles.h"

__global__ void __launch_bounds__(MERGE_THREADS)
    sortTiles(unsigned *out, const unsigned *in, size_t n)
{
    // 1. A thread takes its keys. They will be sorted anyway, so any will do.
    __shared__ unsigned tile[MERGE_TILE];
    size_t start = (size_t)blockIdx.x * MERGE_TILE;
    unsigned own[MERGED_EACH], count = min(n - start, (size_t)MERGE_TILE);
    for (unsigned k = 0, i = threadIdx.x; k < MERGED_EACH; k++, i += MERGE_THREADS)
        own[k] = i < count ? in[start + i] : UINT_MAX;

    // 2. It sorts them by swapping neighbours. The places are fixed, so they stay in registers.
#pragma unroll
    for (int round = 0; round < MERGED_EACH; round++)
#pragma unroll
        for (int k = round % 2; k + 1 < MERGED_EACH; k += 2) {
            unsigned smaller = min(own[k], own[k + 1]);
            own[k + 1] = max(own[k], own[k + 1]);
            own[k] = smaller;
        }
    putBack(tile, own);

    // 3. The runs double in length, until one fills the tile.
    for (unsigned run = MERGED_EACH; run < MERGE_TILE; run *= 2) {
        unsigned place = threadIdx.x * MERGED_EACH, first = place % (2 * run);
        const unsigned *a = &tile[place - first];
        mergeShare(own, a, run, a + run, run, first);
        putBack(tile, own);
    }
    storeTile(out, tile, count);
}

// The passes go back and forth between two arrays, and the first is chosen so that the last fills
// d_sorted.
static inline void mergeSort(unsigned *d_sorted, unsigned *d_spare, unsigned *d_splits,
                             const unsigned *d_keys, size_t n)
{
    unsigned *from = d_sorted, *to = d_spare, *other;
    for (size_t run = MERGE_TILE; run < n; run *= 2) other = from, from = to, to = other;
    sortTiles<<<blocksFor(n, MERGE_TILE), MERGE_THREADS>>>(from, d_keys, n);
    for (size_t run = MERGE_TILE; run < n; run *= 2) {
        mergeRuns(to, d_splits, {from, n, run, 2 * run});
        other = from, from = to, to = other;
    }
    CHECK(cudaGetLastError());
}
