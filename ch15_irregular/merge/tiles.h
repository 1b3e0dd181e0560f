// Step 3: the merge path twice over. It cuts the result into a tile for each block, and then each
// tile, in shared memory, into a share for each thread.
#pragma once

#include "../../common/lab.h"
#include "path.h"

enum { MERGE_TILE = MERGE_THREADS * MERGED_EACH };

// The keys lie in pairs of sorted runs, one after another, and the last pair may be cut short. A
// single merge is one such pair. If there are more, each is a whole number of tiles.
typedef struct {
    const unsigned *keys; // [n]
    size_t n, aLength, pairLength;
} Runs;

// The pair in which a tile lies, and where in the merged pair the tile starts.
typedef struct {
    const unsigned *a, *b;
    unsigned aCount, bCount, first;
} Pair;

__device__ inline Pair pairOf(Runs runs, unsigned tile)
{
    unsigned tilesInPair = (runs.pairLength + MERGE_TILE - 1) / MERGE_TILE;
    size_t start = tile / tilesInPair * runs.pairLength;
    unsigned both = min(runs.pairLength, runs.n - start), aCount = min((size_t)both, runs.aLength);
    const unsigned *a = runs.keys + start;
    return {a, a + aCount, aCount, both - aCount, tile % tilesInPair * MERGE_TILE};
}

// A thread for each tile says how many keys of a go before it.
__global__ void findSplits(unsigned *splits, unsigned tiles, Runs runs)
{
    unsigned tile = blockIdx.x * blockDim.x + threadIdx.x;
    if (tile >= tiles) return;
    Pair pair = pairOf(runs, tile);
    splits[tile] = mergePath(pair.a, pair.aCount, pair.b, pair.bCount, pair.first);
}

// The shares go back into the tile, side by side.
__device__ __forceinline__ void putBack(unsigned *tile, const unsigned own[MERGED_EACH])
{
    __syncthreads();
    for (int k = 0; k < MERGED_EACH; k++) tile[threadIdx.x * MERGED_EACH + k] = own[k];
    __syncthreads();
}

__device__ __forceinline__ void storeTile(unsigned *out, const unsigned *tile, unsigned count)
{
    out += (size_t)blockIdx.x * MERGE_TILE + threadIdx.x;
    int left = count - threadIdx.x;
    for (int i = 0; i < MERGE_TILE; i += MERGE_THREADS)
        if (i < left) out[i] = tile[threadIdx.x + i];
}

__global__ void __launch_bounds__(MERGE_THREADS, 4)
    mergeTuned(unsigned *out, const unsigned *splits, Runs runs)
{
    // 1. Which keys of a, and which of b, make up this tile.
    __shared__ unsigned tile[MERGE_TILE];
    Pair pair = pairOf(runs, blockIdx.x);
    unsigned left = pair.aCount + pair.bCount - pair.first, count = min(left, MERGE_TILE);
    unsigned aFirst = splits[blockIdx.x];
    unsigned aCount = (left > MERGE_TILE ? splits[blockIdx.x + 1] : pair.aCount) - aFirst;
    unsigned bFirst = pair.aCount + (pair.first - aFirst); // counted from a, since b follows it

    // 2. Those of a go to the front of the tile, and those of b behind them. A tile that is cut
    //    short repeats its last key, so no load needs a test.
    for (unsigned k = 0, i = threadIdx.x; k < MERGED_EACH; k++, i += MERGE_THREADS) {
        unsigned place = min(i, count - 1);
        tile[i] = pair.a[place + (place < aCount ? aFirst : bFirst - aCount)];
    }
    __syncthreads();

    // 3. Merge, and store in the order that coalesces.
    unsigned own[MERGED_EACH], first = min(threadIdx.x * MERGED_EACH, count);
    mergeShare(own, tile, aCount, tile + aCount, count - aCount, first);
    putBack(tile, own);
    storeTile(out, tile, count);
}

// d_splits has room for a number for each tile.
static inline void mergeRuns(unsigned *d_out, unsigned *d_splits, Runs runs)
{
    unsigned tiles = blocksFor(runs.n, MERGE_TILE);
    findSplits<<<blocksFor(tiles, 128), 128>>>(d_splits, tiles, runs);
    mergeTuned<<<tiles, MERGE_THREADS>>>(d_out, d_splits, runs);
    CHECK(cudaGetLastError());
}
