// The launches of sortTuned.
#pragma once

#include "../../common/lab.h"
#include "onesweep.h"

// For each pass: the digits' starts, a row with the count of its tickets, and its tiles' words.
static inline size_t sortScratchBytes(size_t n)
{
    return sizeof(unsigned) * PASSES * DIGITS * (2 + (size_t)blocksFor(n, SORT_TILE));
}

// The passes go back and forth between two arrays. Their number is even, so the last fills
// d_sorted.
static inline void sortTuned(unsigned *d_sorted, unsigned *d_spare, unsigned *d_scratch,
                             const unsigned *d_keys, size_t n, int device)
{
    unsigned tiles = blocksFor(n, SORT_TILE);
    unsigned wave = 4 * deviceAttribute(cudaDevAttrMultiProcessorCount, device);
    unsigned counters = tiles < wave ? tiles : wave;
    unsigned *d_starts = d_scratch, *d_tickets = d_starts + PASSES * DIGITS;
    CHECK(cudaMemsetAsync(d_scratch, 0, sortScratchBytes(n)));
    countAllDigits<<<counters, COUNTING_THREADS>>>(d_starts, d_keys, n);
    startsOfDigits<<<PASSES, DIGITS>>>(d_starts);
    const unsigned *from = d_keys;
    for (int pass = 0; pass < PASSES; pass++) {
        unsigned *to = pass % 2 ? d_sorted : d_spare;
        unsigned *d_status = d_tickets + (PASSES + (size_t)pass * tiles) * DIGITS;
        sortByDigit<<<tiles, SORT_THREADS>>>(to, from, n, pass, d_starts + pass * DIGITS, d_status,
                                             d_tickets + pass * DIGITS);
        from = to;
    }
    CHECK(cudaGetLastError());
}
