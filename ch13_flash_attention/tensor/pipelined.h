// Step 3: swizzled tiles that come by asynchronous copies. V arrives during the product with K, and
// the next K during the softmax and the product with V.
#pragma once

#include "tiles.h"

#ifdef HAS_SM_80
// What a warp carries from one tile to the next.
template <int HEAD_DIM> struct Progress {
    const Input *K, *V; // of its head
    int firstQuery, endKey;
    float results[STRIPS][HEAD_DIM / 2];
    Rows rows[STRIPS];
};

template <int KEYS, int HEAD_DIM>
__device__ __forceinline__ void takeTile(Progress<HEAD_DIM> *warp,
                                         Workspace<KEYS, HEAD_DIM, true> *tiles, Problem problem,
                                         int firstKey, bool masks)
{
    __pipeline_wait_prior(0);
    __syncthreads(); // K has landed, and all have left V
    fillTile(&tiles->V, warp->V, firstKey, problem.tokens);
    __pipeline_commit();
    float scores[STRIPS][KEYS / 2];
    scoreKeys(scores, tiles);

    __pipeline_wait_prior(0);
    __syncthreads(); // V has landed, and all have left K
    int nextKey = firstKey + KEYS;
    if (nextKey < warp->endKey) fillTile(&tiles->K, warp->K, nextKey, problem.tokens);
    __pipeline_commit();
    unsigned weights[STRIPS][KEYS / 4];
#pragma unroll
    for (int s = 0; s < STRIPS; s++) {
        if (masks) maskScores<KEYS>(scores[s], problem, warp->firstQuery + 16 * s, firstKey);
        Rows *rows = &warp->rows[s];
        takeScores<KEYS>(rows, scores[s], scaleForTwo<HEAD_DIM>());
        // After the first tiles a maximum seldom grows. Only wide results are worth the vote.
        bool hasGrown = rows->shrink[0] != 1 || rows->shrink[1] != 1;
        if (HEAD_DIM == 64 || __any_sync(0xFFFFFFFF, hasGrown))
            shrinkResults<HEAD_DIM>(warp->results[s], rows);
        packWeights<KEYS>(weights[s], scores[s]);
    }
    addValues(warp->results, weights, tiles);
}

// Takes the block's queries past the keys before endKey. No key before firstMasked needs a test.
template <int HEAD_DIM>
__device__ __forceinline__ void attendPipelined(Problem problem, int head, int firstQuery,
                                                int firstMasked, int endKey)
{
    const int KEYS = TILE_KEYS;
    Workspace<KEYS, HEAD_DIM, true> *tiles = (Workspace<KEYS, HEAD_DIM, true> *)tensorMemory;
    int tokens = problem.tokens;
    Progress<HEAD_DIM> warp = {};
    warp.K = headIn<HEAD_DIM>(problem.K, kvHeadOf(problem, head), tokens);
    warp.V = headIn<HEAD_DIM>(problem.V, kvHeadOf(problem, head), tokens);
    warp.firstQuery = firstQuery + threadIdx.x / 32 * WARP_QUERIES;
    warp.endKey = endKey;
    for (int s = 0; s < STRIPS; s++) warp.rows[s] = startRows();
    fillTile(&tiles->Q, headIn<HEAD_DIM>(problem.Q, head, tokens), firstQuery, tokens);
    fillTile(&tiles->K, warp.K, 0, tokens);
    __pipeline_commit();

    // With an if in one loop, the compiler would work out the mask for every tile.
    int firstKey = 0;
    for (; firstKey + KEYS <= firstMasked; firstKey += KEYS)
        takeTile(&warp, tiles, problem, firstKey, false);
    for (; firstKey < endKey; firstKey += KEYS) takeTile(&warp, tiles, problem, firstKey, true);
#pragma unroll
    for (int s = 0; s < STRIPS; s++)
        storeResults<HEAD_DIM>(problem, head, warp.firstQuery + 16 * s, warp.results[s],
                               &warp.rows[s]);
}
#endif

template <int HEAD_DIM>
__global__ void __launch_bounds__(TENSOR_THREADS, 2) attentionPipelined(Problem problem)
{
#ifdef HAS_SM_80
    attendPipelined<HEAD_DIM>(problem, blockIdx.y, blockIdx.x * BLOCK_QUERIES, 0, problem.tokens);
#endif
}
