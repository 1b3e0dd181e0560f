// Half precision: conversions, arithmetic and comparisons by name, for one half and for a pair.
#pragma once

#include "cuda_runtime.h"
#include "emulator/halfTypes.h"

inline half __ushort_as_half(unsigned short bits) { return __half_raw{bits}; }
inline half __short_as_half(short bits) { return __ushort_as_half((unsigned short)bits); }
inline unsigned short __half_as_ushort(half a) { return __half_raw(a).x; }
inline short __half_as_short(half a) { return (short)__half_as_ushort(a); }

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3C00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(EMU_HALF_INFINITY - 1)
#define CUDART_INF_FP16 __ushort_as_half(EMU_HALF_INFINITY)
#define CUDART_NAN_FP16 __ushort_as_half(EMU_HALF_NAN)

inline half __float2half(float a) { return a; }
inline half __double2half(double a) { return a; }
inline float __half2float(half a) { return a; }
inline signed char __half2char_rz(half a) { return a; }
inline unsigned char __half2uchar_rz(half a) { return a; }

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists
#define EMU_TO_HALF(name, T, ending, mode) \
    inline half __##name##2half##ending(T a) { return __half_raw{emuRoundToHalf((double)a, mode)}; }
#define EMU_CONVERSIONS(name, Integer, ending, mode, whole) \
    EMU_TO_HALF(name, Integer, ending, mode)                \
    inline Integer __half2##name##ending(half a) { return half::saturated<Integer>(whole(a)); }
#define EMU_ROUNDING(ending, mode, whole)                        \
    EMU_TO_HALF(float, float, ending, mode)                      \
    EMU_CONVERSIONS(short, short, ending, mode, whole)           \
    EMU_CONVERSIONS(ushort, unsigned short, ending, mode, whole) \
    EMU_CONVERSIONS(int, int, ending, mode, whole)               \
    EMU_CONVERSIONS(uint, unsigned, ending, mode, whole)         \
    EMU_CONVERSIONS(ll, long long, ending, mode, whole)          \
    EMU_CONVERSIONS(ull, unsigned long long, ending, mode, whole)
EMU_ROUNDING(_rn, FE_TONEAREST, rintf)
EMU_ROUNDING(_rz, FE_TOWARDZERO, truncf)
EMU_ROUNDING(_ru, FE_UPWARD, ceilf)
EMU_ROUNDING(_rd, FE_DOWNWARD, floorf)
#undef EMU_ROUNDING
#undef EMU_CONVERSIONS
#undef EMU_TO_HALF

inline half2 make_half2(half low, half high) { return {low, high}; }
inline half2 __halves2half2(half low, half high) { return {low, high}; }
inline half2 __floats2half2_rn(float low, float high) { return {low, high}; }
inline half2 __float22half2_rn(float2 a) { return {a.x, a.y}; }
inline half2 __float2half2_rn(float a) { return {a, a}; }
inline half2 __half2half2(half a) { return {a, a}; }
inline float2 __half22float2(half2 a) { return {a.x, a.y}; }
inline half __low2half(half2 a) { return a.x; }
inline half __high2half(half2 a) { return a.y; }
inline float __low2float(half2 a) { return a.x; }
inline float __high2float(half2 a) { return a.y; }
inline half2 __low2half2(half2 a) { return {a.x, a.x}; }
inline half2 __high2half2(half2 a) { return {a.y, a.y}; }
inline half2 __lowhigh2highlow(half2 a) { return {a.y, a.x}; }
inline half2 __lows2half2(half2 a, half2 b) { return {a.x, b.x}; }
inline half2 __highs2half2(half2 a, half2 b) { return {a.y, b.y}; }

namespace emu
{
// Unlike fmax, it always takes +0 to be more than -0.
inline double larger(double x, double y)
{
    return x == y && !signbit(x) ? x : x == y ? y : fmax(x, y);
}
} // namespace emu

// `work` is in terms of x, y and z, which are doubles.
#define EMU_UNARY(name, pairName, work) \
    inline half name(half a)            \
    {                                   \
        double x = (float)a;            \
        return work;                    \
    }                                   \
    inline half2 pairName(half2 a) { return {name(a.x), name(a.y)}; }
#define EMU_BINARY(name, pairName, work)   \
    inline half name(half a, half b)       \
    {                                      \
        double x = (float)a, y = (float)b; \
        return work;                       \
    }                                      \
    inline half2 pairName(half2 a, half2 b) { return {name(a.x, b.x), name(a.y, b.y)}; }
#define EMU_FUSED(ending, work)                                                \
    inline half __hfma##ending(half a, half b, half c)                         \
    {                                                                          \
        double x = (double)(float)a * (float)b + (float)c;                     \
        return work;                                                           \
    }                                                                          \
    inline half2 __hfma2##ending(half2 a, half2 b, half2 c)                    \
    {                                                                          \
        return {__hfma##ending(a.x, b.x, c.x), __hfma##ending(a.y, b.y, c.y)}; \
    }
#define EMU_OPERATION(name, work)                     \
    EMU_BINARY(__h##name, __h##name##2, work)         \
    EMU_BINARY(__h##name##_rn, __h##name##2_rn, work) \
    EMU_BINARY(__h##name##_sat, __h##name##2_sat, emu::fromZeroToOne(work))
#define EMU_TEST(name, work)                                                      \
    inline bool __h##name(half a, half b)                                         \
    {                                                                             \
        float x = a, y = b;                                                       \
        return work;                                                              \
    }                                                                             \
    inline half2 __h##name##2(half2 a, half2 b)                                   \
    {                                                                             \
        return {(int)__h##name(a.x, b.x), (int)__h##name(a.y, b.y)};              \
    }                                                                             \
    inline unsigned __h##name##2_mask(half2 a, half2 b)                           \
    {                                                                             \
        return __h##name(a.x, b.x) * 0xFFFFu + __h##name(a.y, b.y) * 0xFFFF0000u; \
    }                                                                             \
    inline bool __hb##name##2(half2 a, half2 b) { return __h##name##2_mask(a, b) == 0xFFFFFFFF; }
// With a NaN, a comparison is false; one whose name ends in u, for unordered, is true.
#define EMU_COMPARISON(name, work) \
    EMU_TEST(name, work)           \
    EMU_TEST(name##u, work || __builtin_isunordered(x, y))
// NOLINTEND(bugprone-macro-parentheses)

EMU_OPERATION(add, x + y)
EMU_OPERATION(sub, x - y)
EMU_OPERATION(mul, (x * y))
EMU_BINARY(__hdiv, __h2div, x / y)
EMU_BINARY(__hmax, __hmax2, emu::larger(x, y))
EMU_BINARY(__hmin, __hmin2, -emu::larger(-x, -y))
EMU_BINARY(__hmax_nan, __hmax2_nan, __builtin_isunordered(x, y) ? x + y : emu::larger(x, y))
EMU_BINARY(__hmin_nan, __hmin2_nan, __builtin_isunordered(x, y) ? x + y : -emu::larger(-x, -y))
EMU_FUSED(, x)
EMU_FUSED(_sat, emu::fromZeroToOne(x))
EMU_FUSED(_relu, x <= 0 ? 0 : x)
EMU_UNARY(__hneg, __hneg2, -x)
EMU_UNARY(__habs, __habs2, fabs(x))
EMU_UNARY(htrunc, h2trunc, trunc(x))
EMU_UNARY(hceil, h2ceil, ceil(x))
EMU_UNARY(hfloor, h2floor, floor(x))
EMU_UNARY(hrint, h2rint, rint(x))
EMU_UNARY(hsqrt, h2sqrt, sqrt(x))
EMU_UNARY(hrsqrt, h2rsqrt, 1 / sqrt(x))
EMU_UNARY(hrcp, h2rcp, 1 / x)
EMU_UNARY(hlog, h2log, log(x))
EMU_UNARY(hlog2, h2log2, log2(x))
EMU_UNARY(hlog10, h2log10, log10(x))
EMU_UNARY(hexp, h2exp, exp(x))
EMU_UNARY(hexp2, h2exp2, exp2(x))
EMU_UNARY(hexp10, h2exp10, pow(10, x))
EMU_UNARY(hsin, h2sin, sin(x))
EMU_UNARY(hcos, h2cos, cos(x))
EMU_UNARY(htanh, h2tanh, tanh(x))
EMU_COMPARISON(eq, x == y)
EMU_COMPARISON(ne, __builtin_islessgreater(x, y))
EMU_COMPARISON(lt, x < y)
EMU_COMPARISON(le, x <= y)
EMU_COMPARISON(gt, x > y)
EMU_COMPARISON(ge, x >= y)
#undef EMU_COMPARISON
#undef EMU_TEST
#undef EMU_OPERATION
#undef EMU_FUSED
#undef EMU_BINARY
#undef EMU_UNARY

inline bool __hisnan(half a) { return __hneu(a, a); }
inline half2 __hisnan2(half2 a) { return __hneu2(a, a); }
inline int __hisinf(half a) { return (a == CUDART_INF_FP16) - (a == -CUDART_INF_FP16); }

EMU_INLINE half atomicAdd(half *address, half value)
{
    return emu::update(address, false, false, [value](half old) { return old + value; });
}
EMU_INLINE half2 atomicAdd(half2 *address, half2 value)
{
    return emu::update(address, false, false, [value](half2 old) { return old + value; });
}
