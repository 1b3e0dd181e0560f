// The kernel of matmulHopper: step 5 for tiles of any size and for split sums, with stores by the
// TMA.
#pragma once

#include "../order.h"
#include "outgoing.h"
#include "roles.h"

// A warp that multiplies has 16 rows of the tile.
template <int BM, int BN, int STAGES> struct Shared {
    OutgoingBox outgoing[BM / 16][2];
    Ring<BM, BN, STAGES> ring;
};

// The shares are numbered through all the tiles for the first part of the sums, then for the
// second, and so on.
template <int BM, int BN>
__device__ inline Share shareOf(unsigned number, int M, int N, int K, int depth)
{
    unsigned tiles = countTiles<BM, BN>(M, N);
    Share share = shareOfTile<BM, BN>(number % tiles, BAND, M, N, K);
    share.firstK = number / tiles * depth;
    share.endK = min(share.firstK + depth, K);
    return share;
}

// As consume, but a stage's products are started before those of the last are waited for. So even a
// single warpgroup leaves no gap between two stages.
template <int BM, int BN, int STAGES>
__device__ __forceinline__ unsigned consumeAhead(Ring<BM, BN, STAGES> *ring, unsigned turn,
                                                 float *sums, Share share)
{
    bool isLeader = threadIdx.x % 32 == 0;
    for (int k0 = share.firstK; k0 < share.endK; k0 += BK, turn++) {
        startStage(sums, waitForStage(ring, turn), k0 > share.firstK);
        waitForProducts<1>();
        if (k0 > share.firstK && isLeader) arrive(&ring->isFree[(turn - 1) % STAGES]);
    }
    waitForSums<0, BN / 2>(sums);
    if (isLeader) arrive(&ring->isFree[(turn - 1) % STAGES]);
    return turn;
}

// A is [M][K], B is [K][N] and C is [splits * M][N].
template <int BM, int BN, int STAGES>
__global__ void __launch_bounds__(32 * (BM / 16 + 1), 1)
    matmulHopper(const __grid_constant__ Maps maps, int M, int N, int K, int depth, unsigned shares)
{
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    static_assert(BM % 64 == 0, "a warpgroup has 64 rows");
    extern __shared__ __align__(1024) char memory[];
    Shared<BM, BN, STAGES> *shared = (Shared<BM, BN, STAGES> *)memory;
    const unsigned warps = BM / 16, warp = threadIdx.x / 32;
    setUpRing(&shared->ring, warps);
    unsigned turn = 0;
    if (warp < warps) {
        float sums[BN / 2];
        for (unsigned number = blockIdx.x; number < shares; number += gridDim.x) {
            Share share = shareOf<BM, BN>(number, M, N, K, depth);
            turn = consumeAhead(&shared->ring, turn, sums, share);
            int row = share.row + 16 * warp, part = share.firstK / depth;
            if (row < M)
                sendSums<BN>(&maps.C, part * M + row, share.col, sums, shared->outgoing[warp]);
        }
        if (threadIdx.x % 32 == 0) waitForAllStores();
    } else if (threadIdx.x == 32 * warps) {
        for (unsigned number = blockIdx.x; number < shares; number += gridDim.x)
            turn = produce(&shared->ring, turn, &maps, shareOf<BM, BN>(number, M, N, K, depth));
    }
#endif
}
