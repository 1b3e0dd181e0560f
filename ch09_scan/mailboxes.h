// The mailboxes of scanTuned's tiles, and the look-back that reads them.
#pragma once

#include "blockScan.h"

// What a tile tells the later ones. It starts out as zeros.
typedef struct {
    unsigned through, isReady; // for the chain: the sum through this tile, and its flag
    unsigned long long note;   // for the look-back: a kind in the high half, and a sum in the low
} Mailbox;

enum { NOTHING_YET, OWN_SUM, SUM_THROUGH };

// The kind and the sum travel in one word, so neither can arrive first, and no fence is needed.
__device__ inline void post(Mailbox *box, unsigned long long kind, unsigned sum)
{
    if (threadIdx.x == 0) atomicExch(&box->note, kind << 32 | sum);
}

// A whole warp looks at 32 earlier tiles at a time, until one of them knows its sum through.
// It returns the sum of all earlier tiles.
__device__ inline unsigned lookBack(Mailbox *boxes, unsigned tile, unsigned own)
{
    post(&boxes[tile], OWN_SUM, own);
    unsigned lane = threadIdx.x, sum = 0, finished = 0;
    for (int other = (int)(tile - 1 - lane); !finished; other -= 32) {
        unsigned long long note = other < 0 ? (unsigned long long)SUM_THROUGH << 32 : 0;
        while (note >> 32 == NOTHING_YET) note = *(volatile unsigned long long *)&boxes[other].note;
        finished = __ballot_sync(0xFFFFFFFF, note >> 32 == SUM_THROUGH);
        bool nearerIsFinished = finished & ((1u << lane) - 1);
        if (!nearerIsFinished) sum += (unsigned)note;
    }
    unsigned before = __shfl_sync(0xFFFFFFFF, warpScan(sum), 31);
    post(&boxes[tile], SUM_THROUGH, before + own);
    return before;
}
