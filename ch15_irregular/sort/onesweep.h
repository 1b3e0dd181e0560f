// One pass of sortTuned, which reads each key once and writes it once. A block sorts a tile by the
// digit, and learns by a look-back where each digit's keys go.
#pragma once

#include "digits.h"

#include <limits.h>

enum { SORT_THREADS = 512, SORT_WARPS = SORT_THREADS / 32, SORTED_EACH = 15 };
enum { SORT_TILE = SORT_THREADS * SORTED_EACH };

// Each tile has a word for each digit. It is 0 at first, then the tile's own count plus OF_TILE,
// and then the count of all the tiles so far plus THROUGH_TILE. So its size says which it is.
enum { OF_TILE = 1, THROUGH_TILE = OF_TILE + SORT_TILE + 1 };

// The keys with this thread's digit in all the earlier tiles. `status` is this tile's word.
__device__ inline unsigned countInEarlierTiles(const volatile unsigned *status, int tile)
{
    const int AT_ONCE = 4; // these loads are in flight together
    unsigned sum = 0, words[AT_ONCE];
    for (; tile > 0; tile -= AT_ONCE, status -= AT_ONCE * DIGITS) {
        for (int i = 0; i < AT_ONCE; i++)
            words[i] = i < tile ? status[-(i + 1) * DIGITS] : (unsigned)THROUGH_TILE;
#pragma unroll
        for (int i = 0; i < AT_ONCE; i++) {
            while (words[i] == 0) words[i] = status[-(i + 1) * DIGITS];
            if (words[i] >= THROUGH_TILE) return sum + (words[i] - THROUGH_TILE);
            sum += words[i] - OF_TILE;
        }
    }
    return sum;
}

// The lanes whose digits agree with this one's in every bit. The PTX is a ballot of the bit, turned
// over where it is 0. Written in C, that makes the kernel a third longer.
__device__ __forceinline__ unsigned lanesWithDigit(unsigned digit)
{
    unsigned alike = 0xFFFFFFFF, agreeing;
#pragma unroll
    for (unsigned bit = 1; bit < DIGITS; bit *= 2) {
        asm volatile("{ .reg .pred isSet;\n"
                     "setp.ne.u32 isSet, %1, 0;\n"
                     "vote.sync.ballot.b32 %0, isSet, 0xFFFFFFFF;\n"
                     "@!isSet not.b32 %0, %0; }"
                     : "=r"(agreeing)
                     : "r"(digit & bit));
        alike &= agreeing;
    }
    return alike;
}

__global__ void __launch_bounds__(SORT_THREADS, 2)
    sortByDigit(unsigned *out, const unsigned *in, size_t n, int pass,
                const unsigned *starts, // [DIGITS]
                unsigned *status,       // [tiles][DIGITS], zeros at first
                unsigned *tickets)
{
    __shared__ unsigned sorted[SORT_TILE], places[SORT_WARPS][DIGITS], shifts[DIGITS], tile;
    unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    if (threadIdx.x == 0) tile = atomicAdd(tickets, 1);
    for (int d = lane; d < DIGITS; d += 32) places[warp][d] = 0;
    __syncthreads();

    // 1. Each warp loads its part of the tile, and counts its digits. The largest key fills up the
    //    last tile, and stays at its end.
    size_t first = (size_t)tile * SORT_TILE;
    unsigned keys[SORTED_EACH], count = min(n - first, (size_t)SORT_TILE);
    unsigned own = warp * 32 * SORTED_EACH + lane;
    in += first + own;
    for (int k = 0; k < SORTED_EACH; k++) keys[k] = own + 32 * k < count ? in[32 * k] : UINT_MAX;
    for (int k = 0; k < SORTED_EACH; k++) atomicAdd(&places[warp][digitOf(keys[k], pass)], 1);
    __syncthreads();

    // 2. A thread for each digit tells the later tiles its count. Then it turns each warp's count
    //    into that warp's first place in the sorted tile.
    unsigned digit = threadIdx.x, ofDigit = 0;
    bool hasDigit = digit < DIGITS;
    volatile unsigned *word = status + (size_t)tile * DIGITS + digit % DIGITS;
    for (int w = 0; hasDigit && w < SORT_WARPS; w++) ofDigit += places[w][digit];
    if (hasDigit) *word = OF_TILE + ofDigit;
    unsigned start = blockScan(ofDigit) - ofDigit;
    for (unsigned w = 0, place = start; hasDigit && w < SORT_WARPS; w++) {
        unsigned ofWarp = places[w][digit];
        places[w][digit] = place;
        place += ofWarp;
    }
    __syncthreads();

    // 3. The lanes that share a digit take its next places, in their order.
#pragma unroll
    for (int k = 0; k < SORTED_EACH; k++) {
        unsigned *next = &places[warp][digitOf(keys[k], pass)];
        unsigned alike = lanesWithDigit(digitOf(keys[k], pass));
        unsigned place = *next + __popc(alike & ((1u << lane) - 1));
        sorted[place] = keys[k];
        __syncwarp();
        if (alike >> lane == 1) *next = place + 1; // the last of them
        __syncwarp();
    }

    // 4. How far each digit's keys must move, from the tile to the whole array.
    if (hasDigit) {
        unsigned earlier = countInEarlierTiles(word, tile);
        *word = THROUGH_TILE + earlier + ofDigit;
        shifts[digit] = starts[digit] + earlier - start;
    }
    __syncthreads();

    // 5. Neighbours in the tile mostly stay neighbours, so these stores coalesce.
    for (unsigned k = 0, i = threadIdx.x; k < SORTED_EACH; k++, i += SORT_THREADS)
        if (i < count) out[i + shifts[digitOf(sorted[i], pass)]] = sorted[i];
}
