// The device functions that the host's maths library lacks. The fast ones are exact here.
#pragma once

#include <math.h>
#include <string.h>
#include <time.h>

#define EMU_MIN_MAX(Result, A, B)                                                         \
    inline Result min(A a, B b) { return (Result)b < (Result)a ? (Result)b : (Result)a; } \
    inline Result max(A a, B b) { return (Result)b > (Result)a ? (Result)b : (Result)a; }
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define EMU_MIN_MAX_INTEGER(T)                      \
    EMU_MIN_MAX(T, T, T)                            \
    EMU_MIN_MAX(unsigned T, unsigned T, unsigned T) \
    EMU_MIN_MAX(unsigned T, unsigned T, T)          \
    EMU_MIN_MAX(unsigned T, T, unsigned T)
// NOLINTEND(bugprone-macro-parentheses)
EMU_MIN_MAX_INTEGER(int)
EMU_MIN_MAX_INTEGER(long)
EMU_MIN_MAX_INTEGER(long long)
#undef EMU_MIN_MAX_INTEGER
#undef EMU_MIN_MAX

inline float min(float a, float b) { return fminf(a, b); }
inline float max(float a, float b) { return fmaxf(a, b); }
inline double min(double a, double b) { return fmin(a, b); }
inline double max(double a, double b) { return fmax(a, b); }
inline double min(float a, double b) { return fmin((double)a, b); }
inline double max(float a, double b) { return fmax((double)a, b); }
inline double min(double a, float b) { return fmin(a, (double)b); }
inline double max(double a, float b) { return fmax(a, (double)b); }

namespace emu
{
constexpr double pi = 3.14159265358979323846;

template <class To, class From> To sameBits(From from)
{
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

template <class T> void sineAndCosine(double angle, T *sine, T *cosine)
{
    *sine = (T)sin(angle);
    *cosine = (T)cos(angle);
}
} // namespace emu

// Macros, because some C libraries declare these names and others do not.
#define __sinf(x) sinf(x)
#define __cosf(x) cosf(x)
#define __tanf(x) tanf(x)
#define __expf(x) expf(x)
#define __logf(x) logf(x)
#define __log2f(x) log2f(x)
#define __log10f(x) log10f(x)
#define __powf(x, y) powf(x, y)
#define __exp10f(x) powf(10, x)
#define rsqrtf(x) (1 / sqrtf(x))
#define rsqrt(x) (1 / sqrt(x))
#define sinpif(x) ((float)sin(emu::pi * (x)))
#define cospif(x) ((float)cos(emu::pi * (x)))
#define sinpi(x) sin(emu::pi *(x))
#define cospi(x) cos(emu::pi *(x))
#define sincosf(x, sine, cosine) emu::sineAndCosine<float>(x, sine, cosine)
#define __sincosf(x, sine, cosine) sincosf(x, sine, cosine)

inline float fdividef(float a, float b) { return a / b; }
inline float __fdividef(float a, float b) { return a / b; }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
inline float __fadd_rn(float a, float b) { return a + b; }
inline float __fsub_rn(float a, float b) { return a - b; }
inline float __fmul_rn(float a, float b) { return a * b; }
inline float __fdiv_rn(float a, float b) { return a / b; }
inline float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
inline float __fsqrt_rn(float x) { return sqrtf(x); }
inline float __int2float_rn(int x) { return (float)x; }
inline int __float2int_rn(float x) { return (int)nearbyintf(x); }
inline int __float2int_rz(float x) { return (int)x; }
inline int __float2int_rd(float x) { return (int)floorf(x); }
inline int __float2int_ru(float x) { return (int)ceilf(x); }

inline int __float_as_int(float x) { return emu::sameBits<int>(x); }
inline unsigned __float_as_uint(float x) { return emu::sameBits<unsigned>(x); }
inline float __int_as_float(int x) { return emu::sameBits<float>(x); }
inline float __uint_as_float(unsigned x) { return emu::sameBits<float>(x); }
inline long long __double_as_longlong(double x) { return emu::sameBits<long long>(x); }
inline double __longlong_as_double(long long x) { return emu::sameBits<double>(x); }

inline int __mul24(int a, int b) { return a * b; }
inline unsigned __umul24(unsigned a, unsigned b) { return a * b; }
inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x ? __builtin_clz((unsigned)x) : 32; }
inline int __ffs(int x) { return __builtin_ffs(x); }

// Nanoseconds of the host's time.
inline long long clock64() { return (long long)((double)clock() * (1e9 / CLOCKS_PER_SEC)); }
