// How the tiles of matmulTensor get into shared memory: by asynchronous copies of 16 bytes.
#pragma once

#include "inputs.h"

#include <cuda_pipeline.h>

enum { TILE_Y = 128, TILE_X = 256, TILE_K = 32, THREADS = 256 };
enum {
    PIECE = 16 / sizeof(Input),
    A_STEP = THREADS * PIECE / TILE_K,
    B_STEP = THREADS * PIECE / TILE_X
};

// A piece of padding on each row keeps a fragment's rows in different banks.
typedef struct {
    Input a[TILE_Y][TILE_K + PIECE], b[TILE_K][TILE_X + PIECE];
} Stage;

// Where this thread's next pieces lie in global memory.
typedef struct {
    const Input *a[TILE_Y / A_STEP], *b;
} Sources;

// As in matmulTuned, the first tiles may begin before k = 0, and addresses past an edge are
// clamped.
__device__ __forceinline__ Sources firstSources(const Input *A, const Input *B, int nx, int ny,
                                                int nk, int2 corner, int missing)
{
    Sources from;
    int t = threadIdx.x * PIECE;
    for (int p = 0; p < TILE_Y / A_STEP; p++)
        from.a[p] =
            A + (size_t)min(corner.y + t / TILE_K + p * A_STEP, ny - 1) * nk + t % TILE_K - missing;
    from.b = B + (long long)(t / TILE_X - missing) * nx + min(corner.x + t % TILE_X, nx - PIECE);
    return from;
}

__device__ __forceinline__ void copyOrClear(Input *to, const Input *from, bool exists)
{
    if (exists)
        __pipeline_memcpy_async(to, from, 16);
    else
        *(uint4 *)to = make_uint4(0, 0, 0, 0);
}

// Starts this thread's copies, and moves its sources on. The first `missing` values of k get zeros.
__device__ __forceinline__ void requestTiles(Stage *stage, Sources *from, size_t nx,
                                             unsigned missing)
{
    unsigned t = threadIdx.x * PIECE;
    for (int p = 0; p < TILE_Y / A_STEP; p++) {
        copyOrClear(&stage->a[t / TILE_K + p * A_STEP][t % TILE_K], from->a[p],
                    t % TILE_K >= missing);
        from->a[p] += TILE_K;
    }
    for (int p = 0; p < TILE_K; p += B_STEP) {
        copyOrClear(&stage->b[t / TILE_X + p][t % TILE_X], from->b, t / TILE_X + p >= missing);
        from->b += B_STEP * nx;
    }
}
