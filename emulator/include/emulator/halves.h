// Numbers of 16 bits: a sign, 5 bits of exponent and 10 of fraction.
#pragma once

#include <fenv.h>
#include <stdint.h>

enum { EMU_HALF_SIGN = 0x8000, EMU_HALF_INFINITY = 0x7C00, EMU_HALF_NAN = 0x7FFF };

static inline float emuWidenHalf(unsigned short half)
{
    uint32_t size = half & ~EMU_HALF_SIGN, bits = (size << 13) + ((127u - 15) << 23);
    if (size > EMU_HALF_INFINITY) return __builtin_nanf("0x7fffff");
    float value;
    __builtin_memcpy(&value, &bits, sizeof value);
    if (size < 1 << 10) value = (float)size / (1 << 24);
    if (size == EMU_HALF_INFINITY) value = __builtin_inff();
    return half & EMU_HALF_SIGN ? -value : value;
}

// `mode` is one of fenv.h's.
static inline unsigned short emuRoundToHalf(double value, int mode)
{
    uint64_t bits;
    __builtin_memcpy(&bits, &value, sizeof bits);
    unsigned sign = bits >> 63 ? EMU_HALF_SIGN : 0;
    if (__builtin_isnan(value)) return EMU_HALF_NAN;
    if (__builtin_isinf(value)) return (unsigned short)(sign | EMU_HALF_INFINITY);
    if (value == 0) return (unsigned short)sign;

    int exponent = (int)(bits >> 52 & 0x7FF) - 1023 + 15;
    int cut = exponent < -12 ? 55 : exponent < 1 ? 43 - exponent : 42;
    uint64_t digits = (bits & ((1ull << 52) - 1)) | 1ull << 52, tie = 1ull << (cut - 1);
    uint64_t rest = digits & (2 * tie - 1);
    // The leading 1 of the digits, and any carry of the rounding, add to the exponent.
    unsigned size = (unsigned)(digits >> cut) + (exponent < 1 ? 0 : (unsigned)(exponent - 1) << 10);
    int outwards = sign ? FE_DOWNWARD : FE_UPWARD;
    size += mode == FE_TONEAREST ? rest + size % 2 > tie : mode == outwards && rest;
    unsigned most = EMU_HALF_INFINITY - (mode != FE_TONEAREST && mode != outwards);
    return (unsigned short)(sign | (size < most ? size : most));
}
