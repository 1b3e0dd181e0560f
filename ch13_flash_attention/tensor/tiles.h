// What the steps of attentionTensor have in common: the tiles, and the two products.
#pragma once

#include "../onFragments.h"

#include "../../ch11_tensor_cores/mma/instructions.h"

// A warp has two strips of 16 queries, so each fragment of K or V that it loads is used twice.
enum { STRIPS = 2, WARP_QUERIES = 16 * STRIPS, TENSOR_THREADS = BLOCK_QUERIES / WARP_QUERIES * 32 };

// In a tile of K or V. No more, since the scores and the results must fit in the registers
// together.
enum { TILE_KEYS = 64 };

// Some tokens of Q, K or V. Against bank conflicts, the rows are either padded or swizzled.
template <int TOKENS, int HEAD_DIM, bool SWIZZLED> struct Tile {
    Input rows[TOKENS][SWIZZLED ? HEAD_DIM : HEAD_DIM + PIECE];
};

template <int TOKENS, int HEAD_DIM, bool SWIZZLED>
__device__ __forceinline__ Input *at(Tile<TOKENS, HEAD_DIM, SWIZZLED> *tile, unsigned row,
                                     unsigned col)
{
    // The swizzle stays within 64 columns. Told so, the compiler keeps half as many addresses.
    return &tile->rows[row][SWIZZLED ? col / 64 * 64 + (col % 64 ^ row % 8 * PIECE) : col];
}

template <int KEYS, int HEAD_DIM, bool SWIZZLED> struct Workspace {
    Tile<BLOCK_QUERIES, HEAD_DIM, SWIZZLED> Q;
    Tile<KEYS, HEAD_DIM, SWIZZLED> K, V;
};

extern __shared__ __align__(128) char tensorMemory[];

#ifdef HAS_SM_80
// The start of a head's [tokens][HEAD_DIM] matrix.
template <int HEAD_DIM>
__device__ inline const Input *headIn(const Input *all, int head, int tokens)
{
    return all + (size_t)head * tokens * HEAD_DIM;
}

// Copies the tokens from `first` on. A swizzled tile gets asynchronous copies, which this only
// starts.
template <int TOKENS, int HEAD_DIM, bool SWIZZLED>
__device__ __forceinline__ void fillTile(Tile<TOKENS, HEAD_DIM, SWIZZLED> *tile, const Input *head,
                                         int first, int tokens)
{
    const int ROW_THREADS = HEAD_DIM / PIECE, ROWS = TENSOR_THREADS / ROW_THREADS;
    int row = threadIdx.x / ROW_THREADS, col = threadIdx.x % ROW_THREADS * PIECE;
    // The threads' pieces lie one after another, so only the last term changes from tile to tile.
    const Input *from = head + threadIdx.x * PIECE + (size_t)first * HEAD_DIM;
    int rowsLeft = tokens - first - row;
#pragma unroll
    for (int down = 0; down < TOKENS; down += ROWS) {
        Input *to = at(tile, row + down, col);
        if (SWIZZLED)
            cpAsync(to, from, rowsLeft, HEAD_DIM, down, 0);
        else
            copyPiece(to, from, rowsLeft, HEAD_DIM, down, 0);
    }
}

// S = Q K^T. A key's numbers lie side by side, which is just how mma wants a column of B.
template <int KEYS, int HEAD_DIM, bool SWIZZLED>
__device__ __forceinline__ void scoreKeys(float scores[STRIPS][KEYS / 2],
                                          Workspace<KEYS, HEAD_DIM, SWIZZLED> *tiles)
{
    unsigned lane = threadIdx.x % 32, top = threadIdx.x / 32 * WARP_QUERIES;
    for (int s = 0; s < STRIPS; s++)
        for (int i = 0; i < KEYS / 2; i++) scores[s][i] = 0;
#pragma unroll
    for (int d = 0; d < HEAD_DIM; d += 16) {
        unsigned q[STRIPS][4], k[4];
        for (int s = 0; s < STRIPS; s++)
            ldmatrix(q[s], at(&tiles->Q, top + 16 * s + lane % 16, d + lane / 16 * 8));
#pragma unroll
        for (int key = 0; key < KEYS; key += 16) {
            ldmatrix(k, at(&tiles->K, key + lane / 16 * 8 + lane % 8, d + lane / 8 % 2 * 8));
            for (int s = 0; s < STRIPS; s++) {
                mma(&scores[s][key / 2], q[s], &k[0]);
                mma(&scores[s][key / 2 + 4], q[s], &k[2]);
            }
        }
    }
}

// O += P V. The sums run over the keys, which are V's rows, so V is loaded as lesson 13's B was.
template <int KEYS, int HEAD_DIM, bool SWIZZLED>
__device__ __forceinline__ void addValues(float results[STRIPS][HEAD_DIM / 2],
                                          unsigned weights[STRIPS][KEYS / 4],
                                          Workspace<KEYS, HEAD_DIM, SWIZZLED> *tiles)
{
    unsigned lane = threadIdx.x % 32, v[4];
#pragma unroll
    for (int key = 0; key < KEYS; key += 16)
#pragma unroll
        for (int d = 0; d < HEAD_DIM; d += 16) {
            ldmatrixTransposed(v, at(&tiles->V, key + lane % 16, d + lane / 16 * 8));
            for (int s = 0; s < STRIPS; s++) {
                mma(&results[s][d / 2], &weights[s][key / 4], &v[0]);
                mma(&results[s][d / 2 + 4], &weights[s][key / 4], &v[2]);
            }
        }
}
#endif
