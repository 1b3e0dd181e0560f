// Q, K and V each reach the consumers through a channel: stages that the TMA fills, with the two
// barriers of lesson 13.
#pragma once

#include "../problem.h"

#include "../../ch11_tensor_cores/hopper/tma.h"

enum { TILE_TOKENS = BLOCK_QUERIES }; // in a tile of K or V too

// Only a block's last tile of keys can have a mask. So the tiles go from that one back to tile 0,
// and the loop over the others needs no test.
__device__ inline int lastTileOf(Problem problem, int firstQuery)
{
    return (endOfKeys(problem, firstQuery) - 1) / TILE_TOKENS;
}

template <int HEAD_DIM> struct Boxes {
    Input boxes[HEAD_DIM / BOX][TILE_TOKENS][BOX];
};

template <int HEAD_DIM, int STAGES> struct __align__(1024) Channel {
    Boxes<HEAD_DIM> stages[STAGES];
    Barrier isFull[STAGES], isFree[STAGES];
};

template <int HEAD_DIM, int STAGES>
__device__ void setUpChannel(Channel<HEAD_DIM, STAGES> *channel, int warps)
{
    for (int stage = 0; stage < STAGES; stage++) {
        setUpBarrier(&channel->isFull[stage], 1);
        setUpBarrier(&channel->isFree[stage], warps);
    }
}

// The map has three dimensions, so a tile ends with its head, and the rest of it is zeros.
__device__ inline void loadTokens(void *to, const CUtensorMap *map, int head, int first, int col,
                                  Barrier *landed)
{
    asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes"
                 " [%0], [%1, {%2, %3, %4}], [%5];" ::"r"(inShared(to)),
                 "l"(map), "r"(col), "r"(first), "r"(head), "r"(inShared(landed))
                 : "memory");
}

// For the producer.
template <int HEAD_DIM, int STAGES>
__device__ __forceinline__ void send(Channel<HEAD_DIM, STAGES> *channel, unsigned turn,
                                     const CUtensorMap *map, int head, int first)
{
    unsigned stage = turn % STAGES;
    waitForPhase(&channel->isFree[stage], turn / STAGES - 1);
    arriveAndExpect(&channel->isFull[stage], sizeof(Boxes<HEAD_DIM>));
    for (int box = 0; box < HEAD_DIM / BOX; box++)
        loadTokens(channel->stages[stage].boxes[box], map, head, first, box * BOX,
                   &channel->isFull[stage]);
}

// For the consumers.
template <int HEAD_DIM, int STAGES>
__device__ __forceinline__ const Boxes<HEAD_DIM> *receive(Channel<HEAD_DIM, STAGES> *channel,
                                                          unsigned turn)
{
    waitForPhase(&channel->isFull[turn % STAGES], turn / STAGES);
    return &channel->stages[turn % STAGES];
}

template <int HEAD_DIM, int STAGES>
__device__ __forceinline__ void release(Channel<HEAD_DIM, STAGES> *channel, unsigned turn)
{
    if (threadIdx.x % 32 == 0) arrive(&channel->isFree[turn % STAGES]);
}

template <int HEAD_DIM> struct Channels {
    Channel<HEAD_DIM, 2> Q; // the next job's queries arrive during this one
    Channel<HEAD_DIM, 256 / HEAD_DIM> K, V;
};

// How many tiles have gone through them. K's and V's go in pairs.
typedef struct {
    unsigned queries, keys;
} Turns;
