// The two branches of warpDivergence, and the host's check. They are arithmetic that takes time,
// and that a compiler can neither shorten nor merge.
#pragma once

#include "../../common/lab.h"

// The results repeat after this many elements, so the host has few to work out.
enum { PATH_PERIOD = 1021 };

__device__ inline unsigned firstPath(size_t i, int rounds)
{
    unsigned x = (unsigned)i % PATH_PERIOD;
    for (int round = 0; round < rounds; round++) x = x * (2 * x + 1) + 1;
    return x;
}

__device__ inline unsigned secondPath(size_t i, int rounds)
{
    unsigned x = (unsigned)i % PATH_PERIOD;
    for (int round = 0; round < rounds; round++) x = (x ^ (x >> 5)) * 3 + 1;
    return x;
}

// The elements take the two paths in turns, `together` at a time.
static inline bool checkPaths(const unsigned *C, size_t n, int together, int rounds)
{
    unsigned ends[2][PATH_PERIOD];
    for (unsigned start = 0; start < PATH_PERIOD; start++) {
        unsigned a = start, b = start;
        for (int left = rounds; left > 0; left--) {
            a = 2 * a * a + a + 1;
            b ^= b / 32;
            b += 2 * b + 1;
        }
        ends[0][start] = a;
        ends[1][start] = b;
    }
    int64_t wrong = 0;
    PRIMER_OMP(parallel for reduction(+ : wrong) if (n >= (1 << 18)))
    for (int64_t i = 0; i < (int64_t)n; i++)
        wrong += C[i] != ends[i / together % 2][(unsigned)i % PATH_PERIOD];
    if (wrong) printNote("%lld of %zu elements differ from the host's", (long long)wrong, n);
    return wrong == 0;
}
