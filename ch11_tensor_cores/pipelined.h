// Step 2: tiles in shared memory, several of them on their way, and 4 x 4 fragments for each warp.
#pragma once

#include "fragments.h"
#include "stages.h"

enum { EACH = 4, WARP_TILE = EACH * FRAGMENT };

#ifdef HAS_TENSOR_CORES
// What 16 values of k contribute to a warp's sums.
typedef struct {
    FragmentA a[EACH];
    FragmentB b[EACH];
} Slice;

__device__ __forceinline__ Slice readSlice(const Stage *stage, int k, int x, int y)
{
    Slice slice;
    for (int f = 0; f < EACH; f++) {
        wmma::load_matrix_sync(slice.a[f], &stage->a[y + f * FRAGMENT][k], TILE_K + PIECE);
        wmma::load_matrix_sync(slice.b[f], &stage->b[k][x + f * FRAGMENT], TILE_X + PIECE);
    }
    return slice;
}

__device__ __forceinline__ void addSlice(FragmentC sums[EACH][EACH], const Slice *slice)
{
    for (int j = 0; j < EACH; j++)
        for (int i = 0; i < EACH; i++)
            wmma::mma_sync(sums[j][i], slice->a[j], slice->b[i], sums[j][i]);
}

// The launch gives it shared memory for `depth` stages, which must be 2 or more.
__device__ __forceinline__ void multiplyInStages(const Input *A, const Input *B, float *C, int nx,
                                                 int ny, int nk, int depth)
{
    extern __shared__ __align__(32) Stage stages[];
    unsigned across = (nx + TILE_X - 1) / TILE_X, warp = threadIdx.x / 32;
    int2 corner = make_int2(blockIdx.x % across * TILE_X, blockIdx.x / across * TILE_Y);
    int x = warp % (TILE_X / WARP_TILE) * WARP_TILE, y = warp / (TILE_X / WARP_TILE) * WARP_TILE;
    FragmentC sums[EACH][EACH];
    Slice slice;
    for (int j = 0; j < EACH; j++) {
        wmma::fill_fragment(slice.a[j], 0.0f);
        wmma::fill_fragment(slice.b[j], 0.0f);
        for (int i = 0; i < EACH; i++) wmma::fill_fragment(sums[j][i], 0);
    }

    // 1. Fill all the stages but one. Each commit closes a batch of copies, even an empty one.
    int tiles = (nk + TILE_K - 1) / TILE_K, missing = tiles * TILE_K - nk;
    Sources from = firstSources(A, B, nx, ny, nk, corner, missing);
    for (int t = 0; t < depth - 1; t++) {
        if (t < tiles) requestTiles(&stages[t], &from, nx, t == 0 ? missing : 0);
        __pipeline_commit();
    }

    // 2. Wait for the oldest batch, and refill the stage that all the warps have just left.
#pragma unroll 1
    for (int t = 0, now = 0, spare = depth - 1; t < tiles; t++) {
        __pipeline_wait_prior(depth - 2);
        __syncthreads();
        if (t + depth - 1 < tiles) requestTiles(&stages[spare], &from, nx, 0);
        __pipeline_commit();
#pragma unroll
        for (int k = 0; k < TILE_K; k += FRAGMENT) {
            Slice coming = readSlice(&stages[now], k, x, y);
            addSlice(sums, &slice);
            slice = coming;
        }
        spare = now;
        now = now + 1 == depth ? 0 : now + 1;
    }
    addSlice(sums, &slice);

    // 3. A fragment lies either wholly inside C or wholly outside it.
#pragma unroll
    for (int j = 0; j < EACH; j++)
#pragma unroll
        for (int i = 0; i < EACH; i++) {
            int iy = corner.y + y + j * FRAGMENT, ix = corner.x + x + i * FRAGMENT;
            if (ix < nx && iy < ny)
                wmma::store_matrix_sync(C + (size_t)iy * nx + ix, sums[j][i], nx,
                                        wmma::mem_row_major);
        }
}
#else
#define multiplyInStages(...)
#endif
