// The order in which the blocks take the tiles of C.
#pragma once

#include "../ch10_matrix_product/tuned/share.h"

enum { BAND = 16 };

// The tiles are numbered down a band of so many rows of them, and then across it. With a band of 1,
// that is row by row. The share has all K terms.
template <int BM, int BN>
__device__ inline Share shareOfTile(unsigned tile, unsigned band, int M, int N, int K)
{
    unsigned down = (M + BM - 1) / BM, across = (N + BN - 1) / BN;
    unsigned top = tile / (band * across) * band;
    unsigned height = min(band, down - top);
    unsigned inBand = tile - top * across;
    Share share = {(int)(top + inBand % height) * BM, (int)(inBand / height) * BN, 0, K};
    return share;
}

template <int BM, int BN> __device__ inline unsigned countTiles(int M, int N)
{
    return (unsigned)((M + BM - 1) / BM) * ((N + BN - 1) / BN);
}

// At most one block for each SM, and as few as get through the shares in the same number of rounds.
static inline unsigned persistentBlocks(unsigned shares, unsigned sms)
{
    unsigned rounds = (shares + sms - 1) / sms;
    return (shares + rounds - 1) / rounds;
}
