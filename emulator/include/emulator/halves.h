// Numbers of 16 bits: a sign, an exponent, and a fraction of 10 bits in a half or 7 in a bfloat16.
#pragma once

#include <fenv.h>
#include <stdint.h>

enum { EMU_HALF_SIGN = 0x8000, EMU_HALF_NAN = 0x7FFF };
enum { EMU_HALF_FRACTION = 10, EMU_BFLOAT_FRACTION = 7 };

static inline unsigned emuNarrowInfinity(int fraction)
{
    return EMU_HALF_NAN >> fraction << fraction;
}

static inline float emuWidenHalf(unsigned short half)
{
    uint32_t size = half & ~EMU_HALF_SIGN, bits = (size << 13) + ((127u - 15) << 23);
    if (size > emuNarrowInfinity(EMU_HALF_FRACTION)) return __builtin_nanf("0x7fffff");
    float value;
    __builtin_memcpy(&value, &bits, sizeof value);
    if (size < 1 << 10) value = (float)size / (1 << 24);
    if (size == emuNarrowInfinity(EMU_HALF_FRACTION)) value = __builtin_inff();
    return half & EMU_HALF_SIGN ? -value : value;
}

// A bfloat16 is the upper half of a float.
static inline float emuWidenNarrow(unsigned short narrow, int fraction)
{
    uint32_t bits = (uint32_t)narrow << 16;
    float value;
    __builtin_memcpy(&value, &bits, sizeof value);
    return fraction == EMU_HALF_FRACTION ? emuWidenHalf(narrow) : value;
}

// `mode` is one of fenv.h's.
static inline unsigned short emuRoundToNarrow(double value, int mode, int fraction)
{
    uint64_t bits;
    __builtin_memcpy(&bits, &value, sizeof bits);
    unsigned sign = bits >> 63 ? EMU_HALF_SIGN : 0, infinity = emuNarrowInfinity(fraction);
    if (__builtin_isnan(value)) return EMU_HALF_NAN;
    if (__builtin_isinf(value)) return (unsigned short)(sign | infinity);
    if (value == 0) return (unsigned short)sign;

    int exponent = (int)(bits >> 52 & 0x7FF) - 1023 + (1 << (14 - fraction)) - 1;
    int cut = exponent < -2 - fraction ? 55 : 52 - fraction + (exponent < 1 ? 1 - exponent : 0);
    uint64_t digits = (bits & ((1ull << 52) - 1)) | 1ull << 52, tie = 1ull << (cut - 1);
    uint64_t rest = digits & (2 * tie - 1);
    // The leading 1 of the digits, and any carry of the rounding, add to the exponent.
    unsigned size =
        (unsigned)(digits >> cut) + (exponent < 1 ? 0 : (unsigned)(exponent - 1) << fraction);
    int outwards = sign ? FE_DOWNWARD : FE_UPWARD;
    size += mode == FE_TONEAREST ? rest + size % 2 > tie : mode == outwards && rest;
    unsigned most = infinity - (mode != FE_TONEAREST && mode != outwards);
    return (unsigned short)(sign | (size < most ? size : most));
}

static inline unsigned short emuRoundToHalf(double value, int mode)
{
    return emuRoundToNarrow(value, mode, EMU_HALF_FRACTION);
}
