// Sobol's sequences, for both of cuRAND's interfaces. Each dimension has a direction for each bit
// of an index. Here every number has 64 bits, and one of 32 is the upper half of that.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// Ends the program with a message if the emulator lacks this dimension, counted from 0.
void emuSobolDirections(unsigned dimension, unsigned long long directions[64]);
void emuRefuseSobolDimension(void);

// `width` is the generator's 32 or 64 bits.
double emuSobolUniform(unsigned long long number, int width, bool isDouble);
double emuSobolNormal(unsigned long long number, int width, bool isDouble);

// The number at an index is the xor of the directions that the bits of its Gray code choose.
static inline unsigned long long emuGrayCode(unsigned long long index)
{
    return index ^ index >> 1;
}

#ifdef __cplusplus
}
#endif
