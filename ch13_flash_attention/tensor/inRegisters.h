// Step 2: the softmax works on the fragments, so the scores never leave the registers.
#pragma once

#include "tiles.h"

template <int HEAD_DIM>
__global__ void __launch_bounds__(TENSOR_THREADS, 2) attentionFragments(Problem problem)
{
#ifdef HAS_SM_80
    const int KEYS = TILE_KEYS;
    Workspace<KEYS, HEAD_DIM, false> *tiles = (Workspace<KEYS, HEAD_DIM, false> *)tensorMemory;
    int head = blockIdx.y, firstQuery = blockIdx.x * BLOCK_QUERIES, tokens = problem.tokens;
    int warpQuery = firstQuery + threadIdx.x / 32 * WARP_QUERIES;
    const Input *K = headIn<HEAD_DIM>(problem.K, kvHeadOf(problem, head), tokens);
    const Input *V = headIn<HEAD_DIM>(problem.V, kvHeadOf(problem, head), tokens);
    fillTile(&tiles->Q, headIn<HEAD_DIM>(problem.Q, head, tokens), firstQuery, tokens);
    float results[STRIPS][HEAD_DIM / 2] = {{0}};
    Rows rows[STRIPS] = {startRows(), startRows()};

    for (int firstKey = 0; firstKey < tokens; firstKey += KEYS) {
        fillTile(&tiles->K, K, firstKey, tokens);
        fillTile(&tiles->V, V, firstKey, tokens);
        __syncthreads();
        float scores[STRIPS][KEYS / 2];
        unsigned weights[STRIPS][KEYS / 4];
        scoreKeys(scores, tiles);
#pragma unroll
        for (int s = 0; s < STRIPS; s++) {
            maskScores<KEYS>(scores[s], problem, warpQuery + 16 * s, firstKey);
            takeScores<KEYS>(&rows[s], scores[s], scaleForTwo<HEAD_DIM>());
            shrinkResults<HEAD_DIM>(results[s], &rows[s]);
            packWeights<KEYS>(weights[s], scores[s]);
        }
        addValues(results, weights, tiles);
        __syncthreads();
    }
#pragma unroll
    for (int s = 0; s < STRIPS; s++)
        storeResults<HEAD_DIM>(problem, head, warpQuery + 16 * s, results[s], &rows[s]);
#endif
}
