// The device functions that the host's maths library lacks. The fast ones are exact here.
#pragma once

#include <math.h>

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

// Whole and half turns come out exact, which sin(pi * x) would not.
inline double sineOfHalfTurns(double x)
{
    double rest = remainder(x, 2);
    return sin(pi * (fabs(rest) > 0.5 ? copysign(1, rest) - rest : rest));
}

inline double cosineOfHalfTurns(double x) { return sineOfHalfTurns(0.5 - fabs(remainder(x, 2))); }

template <class T> void sineAndCosineOfHalfTurns(double x, T *sine, T *cosine)
{
    *sine = (T)sineOfHalfTurns(x);
    *cosine = (T)cosineOfHalfTurns(x);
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
#define sinpif(x) ((float)emu::sineOfHalfTurns(x))
#define cospif(x) ((float)emu::cosineOfHalfTurns(x))
#define sinpi(x) emu::sineOfHalfTurns(x)
#define cospi(x) emu::cosineOfHalfTurns(x)
#define sincospif(x, sine, cosine) emu::sineAndCosineOfHalfTurns<float>(x, sine, cosine)
#define sincospi(x, sine, cosine) emu::sineAndCosineOfHalfTurns<double>(x, sine, cosine)
#define sincosf(x, sine, cosine) emu::sineAndCosine<float>(x, sine, cosine)
#define __sincosf(x, sine, cosine) sincosf(x, sine, cosine)

inline float fdividef(float a, float b) { return a / b; }
inline float rcbrtf(float x) { return 1 / cbrtf(x); }
inline double rcbrt(double x) { return 1 / cbrt(x); }
inline float rhypotf(float x, float y) { return 1 / hypotf(x, y); }
inline double rhypot(double x, double y) { return 1 / hypot(x, y); }
inline double norm3d(double x, double y, double z) { return hypot(hypot(x, y), z); }
inline float norm3df(float x, float y, float z) { return (float)norm3d(x, y, z); }
inline float rnorm3df(float x, float y, float z) { return (float)(1 / norm3d(x, y, z)); }
inline double normcdf(double x) { return erfc(-x / sqrt(2.0)) / 2; }
inline float normcdff(float x) { return (float)normcdf(x); }
inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
