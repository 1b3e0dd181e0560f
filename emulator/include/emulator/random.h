// The generators and distributions that both of cuRAND's interfaces use. XORWOW is from Marsaglia,
// "Xorshift RNGs" (2003), and Philox from Salmon and others, "Parallel Random Numbers: As Easy as
// 1, 2, 3" (2011). The ways from a seed to a state, and from bits to floats, are cuRAND's.
#pragma once

#include "vectors.h"

#include <math.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    unsigned counter, shifted[5];
} EmuXorwow;

static inline unsigned emuNextXorwow(EmuXorwow *state)
{
    unsigned oldest = state->shifted[0], newest = state->shifted[4];
    for (int i = 0; i < 4; i++) state->shifted[i] = state->shifted[i + 1];
    oldest ^= oldest >> 2;
    state->shifted[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
    state->counter += 362437;
    return state->shifted[4] + state->counter;
}

EmuXorwow emuSeedXorwow(unsigned long long seed);
// A subsequence has 2^67 numbers.
EmuXorwow emuSkipXorwow(EmuXorwow state, unsigned long long subsequences,
                        unsigned long long numbers);

// Philox has no state but its place. This gives the four numbers of a block of a subsequence.
uint4 emuPhilox(unsigned long long seed, unsigned long long subsequence, unsigned long long block);

// More than 0, and at most 1.
static inline float emuUniformFloat(unsigned bits) { return (float)bits * 0x1p-32f + 0x1p-33f; }

static inline double emuUniformDouble(unsigned low, unsigned high)
{
    return (double)(low ^ (uint64_t)high << 21) * 0x1p-53 + 0x1p-54;
}

// Box and Muller's method turns two uniform numbers into two normal ones.
float2 emuNormalFloats(unsigned first, unsigned second);
double2 emuNormalDoubles(uint4 bits);

#ifdef __cplusplus
}
#endif
