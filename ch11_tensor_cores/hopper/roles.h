// The two jobs within a block of matmulHopper, and the shared memory by which they meet.
#pragma once

#include "tma.h"
#include "wgmma.h"

enum { TILE_Y = 128, TILE_X = 256, TILE_K = 64, DEPTH = 4, BAND = 16 };
enum { CONSUMER_WARPS = 8, THREADS = 32 * CONSUMER_WARPS + 32 };
enum { B_BOX_X = 64, C_BOX_X = 32, C_BOX_Y = 16 }; // a box is 128 bytes wide

typedef struct {
    Input a[TILE_Y][TILE_K], b[TILE_X / B_BOX_X][TILE_K][B_BOX_X];
} Stage;

typedef struct {
    Stage stages[DEPTH];
    float outgoing[CONSUMER_WARPS][2][C_BOX_Y][C_BOX_X];
    Barrier isFull[DEPTH], isFree[DEPTH];
} Shared;

typedef struct {
    CUtensorMap A, B, C;
    unsigned across, down; // tiles of C
    int nk;
} Matrices;

// The tiles are numbered down a band of rows, and then across it. Those that are being worked on
// then form a square, whose pieces of A and B fit in the L2 cache.
__device__ inline int2 cornerOfTile(const Matrices *m, unsigned tile)
{
    unsigned top = tile / (BAND * m->across) * BAND, inBand = tile - top * m->across;
    unsigned height = min(BAND, m->down - top);
    return make_int2(inBand / height * TILE_X, (top + inBand % height) * TILE_Y);
}

// One thread keeps the stages full. A new barrier counts as if its phase -1 had ended.
__device__ __forceinline__ void produce(Shared *shared, const Matrices *m)
{
    for (unsigned tile = blockIdx.x, turn = 0; tile < m->across * m->down; tile += gridDim.x) {
        int2 corner = cornerOfTile(m, tile);
        for (int k = 0; k < m->nk; k += TILE_K, turn++) {
            Stage *stage = &shared->stages[turn % DEPTH];
            Barrier *isFull = &shared->isFull[turn % DEPTH];
            waitForPhase(&shared->isFree[turn % DEPTH], turn / DEPTH - 1);
            arriveAndExpect(isFull, sizeof(Stage));
            loadBox(stage->a, &m->A, k, corner.y, isFull);
            for (int box = 0; box < TILE_X / B_BOX_X; box++)
                loadBox(stage->b[box], &m->B, corner.x + box * B_BOX_X, k, isFull);
        }
    }
}

// A warp has 16 rows of sums, and sends them off through two boxes in turn. Of every 8 columns, a
// lane has two in row lane / 4, and the same two in the row 8 further down.
__device__ __forceinline__ void sendSums(Shared *shared, const Matrices *m, const float *sums,
                                         int2 corner)
{
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32, y = lane / 4;
#pragma unroll
    for (int left = 0; left < TILE_X; left += C_BOX_X) {
        float (*box)[C_BOX_X] = shared->outgoing[warp][left / C_BOX_X % 2];
        if (lane == 0) waitForStoresButLast();
        __syncwarp();
        for (int x = 0; x < C_BOX_X; x += 8, sums += 4) {
            int swizzled = (x + lane % 4 * 2) ^ (y * 4);
            *(float2 *)&box[y][swizzled] = make_float2(sums[0], sums[1]);
            *(float2 *)&box[y + 8][swizzled] = make_float2(sums[2], sums[3]);
        }
        showToAsyncUnits();
        __syncwarp();
        if (lane == 0) storeBox(&m->C, corner.x + left, corner.y + warp * C_BOX_Y, box);
    }
}

// Two warpgroups multiply. Each takes 64 rows of the tile.
__device__ __forceinline__ void consume(Shared *shared, const Matrices *m)
{
    float sums[SUMS_EACH];
    for (unsigned tile = blockIdx.x, turn = 0; tile < m->across * m->down; tile += gridDim.x) {
        for (int first = 0; first < m->nk; first += TILE_K, turn++) {
            const Stage *stage = &shared->stages[turn % DEPTH];
            waitForPhase(&shared->isFull[turn % DEPTH], turn / DEPTH);
            beginProducts();
#pragma unroll
            for (int k = 0; k < TILE_K; k += 16)
                startProduct(sums, describeTile(&stage->a[threadIdx.x / 128 * 64][k], 16),
                             describeTile(stage->b[0][k], sizeof stage->b[0]), first + k > 0);
            waitForProducts(sums);
            if (threadIdx.x % 32 == 0) arrive(&shared->isFree[turn % DEPTH]);
        }
        sendSums(shared, m, sums, cornerOfTile(m, tile));
    }
    if (threadIdx.x % 32 == 0) waitForAllStores();
}
