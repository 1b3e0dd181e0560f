// How the tiles of matmulTuned get from global memory, through registers, into shared memory.
#pragma once

enum { TILE_Y = 128, TILE_X = 128, TILE_K = 8, THREADS = 128 };
// A load is four floats. With one load each, the threads cover A_STEP rows of A, or B_STEP of B.
enum { A_STEP = THREADS / 2, A_LOADS = TILE_Y / A_STEP };
enum { B_STEP = THREADS / (TILE_X / 4), B_LOADS = TILE_K / B_STEP };

// A's tile is kept transposed, so that a thread reads four of its rows with one load.
typedef struct __align__(16) {
    float a[TILE_K][TILE_Y + 4], b[TILE_K][TILE_X];
} Tiles;

// One thread's share of the next tiles, and where it came from.
typedef struct {
    float4 a[A_LOADS], b[B_LOADS];
    const float *fromA[A_LOADS], *fromB;
    int columnsLeft; // in B, from this thread's first one on
} Fetched;

// Those of the four floats whose places lie from `first` to before `end`, and zeros for the others.
__device__ __forceinline__ float4 loadSome(const float *at, int first, int end)
{
    return make_float4(first <= 0 && 0 < end ? at[0] : 0, first <= 1 && 1 < end ? at[1] : 0,
                       first <= 2 && 2 < end ? at[2] : 0, first <= 3 && 3 < end ? at[3] : 0);
}

// The first tiles begin at `first`, which is 0 or less. So they take what nk leaves over, and all
// later ones are whole. A thread that is past the edge of A or B loads from within it, which
// spoils only sums that are never stored.
__device__ __forceinline__ Fetched fetchFirst(const float *A, const float *B, int nx, int ny,
                                              int nk, int2 corner, int first)
{
    Fetched next;
    int k = first + threadIdx.x % 2 * 4;
    for (int l = 0; l < A_LOADS; l++) {
        int iy = min(corner.y + (int)threadIdx.x / 2 + l * A_STEP, ny - 1);
        next.fromA[l] = A + (size_t)iy * nk + k;
        next.a[l] = loadSome(next.fromA[l], -k, 4);
    }
    int ix = corner.x + threadIdx.x % (TILE_X / 4) * 4;
    if (ix >= nx) ix = 0;
    k = first + threadIdx.x / (TILE_X / 4);
    next.fromB = B + (long long)k * nx + ix;
    next.columnsLeft = nx - ix;
    for (int l = 0; l < B_LOADS; l++, k += B_STEP)
        next.b[l] = loadSome(next.fromB + (size_t)l * B_STEP * nx, k < 0 ? 4 : 0, next.columnsLeft);
    return next;
}

// A float4 can be loaded at once only if every row starts on a multiple of 16 bytes.
__device__ __forceinline__ void fetchNext(Fetched *next, size_t nx, bool isAligned)
{
    for (int l = 0; l < A_LOADS; l++) {
        const float *at = next->fromA[l] += TILE_K;
        next->a[l] = isAligned ? *(const float4 *)at : loadSome(at, 0, 4);
    }
    next->fromB += TILE_K * nx;
    for (int l = 0; l < B_LOADS; l++) {
        const float *at = next->fromB + l * B_STEP * nx;
        next->b[l] = isAligned ? *(const float4 *)at : loadSome(at, 0, next->columnsLeft);
    }
}

__device__ __forceinline__ void fillTiles(Tiles *tiles, const Fetched *next)
{
    for (int l = 0; l < A_LOADS; l++) {
        int y = threadIdx.x / 2 + l * A_STEP, k = threadIdx.x % 2 * 4;
        tiles->a[k][y] = next->a[l].x;
        tiles->a[k + 1][y] = next->a[l].y;
        tiles->a[k + 2][y] = next->a[l].z;
        tiles->a[k + 3][y] = next->a[l].w;
    }
    for (int l = 0; l < B_LOADS; l++) {
        int k = threadIdx.x / (TILE_X / 4) + l * B_STEP, x = threadIdx.x % (TILE_X / 4) * 4;
        *(float4 *)&tiles->b[k][x] = next->b[l];
    }
}
