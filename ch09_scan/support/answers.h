// The host's answers for this chapter's labs.
#pragma once

#include "../../common/lab.h"
#include "../../common/lab/bits.h"

// Unsigned sums wrap around, here as on the device, so any input will do.
static inline void scanOnHost(const unsigned *in, unsigned *out, size_t n)
{
    unsigned sum = 0;
    for (size_t i = 0; i < n; i++) out[i] = sum += in[i];
}

// Returns how many are kept.
static inline size_t compactOnHost(const float *in, float *out, size_t n, float threshold)
{
    size_t count = 0;
    for (size_t i = 0; i < n; i++) {
        out[count] = in[i];
        count += in[i] > threshold;
    }
    return count;
}

// Moves the keys into the order of one of their bytes, and says where each value's keys end.
static inline void sortByByte(const unsigned *in, unsigned *out, size_t n, int shift, size_t *ends)
{
    memset(ends, 0, 256 * sizeof *ends);
    for (size_t i = 0; i < n; i++) ends[(in[i] >> shift) & 0xFF]++;
    for (size_t value = 0, start = 0; value < 256; value++) {
        size_t count = ends[value];
        ends[value] = start;
        start += count;
    }
    for (size_t i = 0; i < n; i++) out[ends[(in[i] >> shift) & 0xFF]++] = in[i];
}

// By the highest byte first, which leaves 256 smaller sorts for the host's cores.
static inline void sortOnHost(const unsigned *in, unsigned *out, unsigned *spare, size_t n)
{
    size_t ends[256];
    sortByByte(in, spare, n, 24, ends);
    PARALLEL_FOR(n * sizeof *in)
    for (int part = 0; part < 256; part++) {
        size_t first = part > 0 ? ends[part - 1] : 0, count = ends[part] - first, unused[256];
        sortByByte(spare + first, out + first, count, 0, unused);
        sortByByte(out + first, spare + first, count, 8, unused);
        sortByByte(spare + first, out + first, count, 16, unused);
    }
}
