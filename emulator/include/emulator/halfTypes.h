// half and half2, with their operators. Each works in a wider type and rounds once.
#pragma once

#include "halves.h"
#include "intrinsics.h"

struct alignas(2) __half_raw {
    unsigned short x;
};

struct alignas(4) __half2_raw {
    unsigned short x, y;
};

// It converts as freely as CUDA's, so that what nvcc finds ambiguous is so here too.
struct alignas(2) __half {
    __half() = default;
    constexpr __half(__half_raw raw) : bits(raw.x) {}
    operator __half_raw() const { return {bits}; }
    operator __half_raw() const volatile { return {bits}; }
    // NOLINTBEGIN(misc-unconventional-assign-operator)
    template <class = void> void operator=(__half_raw raw) volatile { bits = raw.x; }
    // NOLINTEND(misc-unconventional-assign-operator)

    __half(float value) : bits(emuRoundToHalf(value, FE_TONEAREST)) {}
    __half(double value) : bits(emuRoundToHalf(value, FE_TONEAREST)) {}
    operator float() const { return emuWidenHalf(bits); }
    operator bool() const { return bits & ~EMU_HALF_SIGN; }

    template <class Integer> static Integer saturated(float whole)
    {
        return sizeof(Integer) < 8 && __builtin_isnan(whole) ? 0 : emu::saturated<Integer>(whole);
    }
// NOLINTBEGIN(bugprone-macro-parentheses): it is a type
#define EMU_TO_INTEGER(Integer) \
    operator Integer() const { return saturated<Integer>(truncf(emuWidenHalf(bits))); }
#define EMU_WITH_INTEGER(Integer)                    \
    __half(Integer value) : __half((double)value) {} \
    EMU_TO_INTEGER(Integer)
    // NOLINTEND(bugprone-macro-parentheses)
    EMU_TO_INTEGER(char)
    EMU_TO_INTEGER(signed char)
    EMU_TO_INTEGER(unsigned char)
    EMU_WITH_INTEGER(short)
    EMU_WITH_INTEGER(unsigned short)
    EMU_WITH_INTEGER(int)
    EMU_WITH_INTEGER(unsigned)
    EMU_WITH_INTEGER(long)
    EMU_WITH_INTEGER(unsigned long)
    EMU_WITH_INTEGER(long long)
    EMU_WITH_INTEGER(unsigned long long)
#undef EMU_WITH_INTEGER
#undef EMU_TO_INTEGER

private:
    unsigned short bits;
};

struct alignas(4) __half2 {
    __half x, y;
    __half2() = default;
    constexpr __half2(__half low, __half high) : x(low), y(high) {}
    __half2(__half2_raw raw) : x(__half_raw{raw.x}), y(__half_raw{raw.y}) {}
    operator __half2_raw() const { return {__half_raw(x).x, __half_raw(y).x}; }
};

typedef __half half, nv_half;
typedef __half2 half2, nv_half2;

// NOLINTBEGIN(bugprone-macro-parentheses): it is an operator
#define EMU_ARITHMETIC(sign)                                                              \
    inline half operator sign(half a, half b) { return (float)a sign(float) b; }          \
    inline half2 operator sign(half2 a, half2 b) { return {a.x sign b.x, a.y sign b.y}; } \
    inline half &operator sign## = (half & a, half b) { return a = a sign b; }            \
    inline half2 &operator sign## = (half2 & a, half2 b) { return a = a sign b; }
#define EMU_COMPARISON(sign)                                                     \
    inline bool operator sign(half a, half b) { return (float)a sign(float) b; } \
    inline bool operator sign(half2 a, half2 b) { return a.x sign b.x && a.y sign b.y; }
// NOLINTEND(bugprone-macro-parentheses)
EMU_ARITHMETIC(+)
EMU_ARITHMETIC(-)
EMU_ARITHMETIC(*)
EMU_ARITHMETIC(/)
EMU_COMPARISON(==)
EMU_COMPARISON(!=)
EMU_COMPARISON(<)
EMU_COMPARISON(<=)
EMU_COMPARISON(>)
EMU_COMPARISON(>=)
#undef EMU_COMPARISON
#undef EMU_ARITHMETIC

inline half operator+(half a) { return a; }
inline half2 operator+(half2 a) { return a; }
inline half operator-(half a) { return -(float)a; }
inline half2 operator-(half2 a) { return {-a.x, -a.y}; }
inline half &operator++(half &a) { return a += half(1); }
inline half &operator--(half &a) { return a -= half(1); }
inline half operator++(half &a, int)
{
    half old = a;
    ++a;
    return old;
}
inline half operator--(half &a, int)
{
    half old = a;
    --a;
    return old;
}
