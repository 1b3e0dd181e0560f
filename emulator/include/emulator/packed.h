// The intrinsics that take a word as four bytes, or as two halves.
#pragma once

#include "vectors.h"

namespace emuDetail
{
template <class Part> int partOf(unsigned word, unsigned index)
{
    return (Part)(word >> 8 * sizeof(Part) * index);
}

template <class Part> int saturate(int value)
{
    int count = 1 << 8 * sizeof(Part), least = (Part)-1 < 0 ? -count / 2 : 0,
        most = least + count - 1;
    return value < least ? least : value > most ? most : value;
}

template <class Part, class Operation>
unsigned eachPart(unsigned a, unsigned b, Operation operation)
{
    unsigned word = 0, bits = 8 * sizeof(Part);
    for (unsigned i = 0; i < 32 / bits; i++)
        word |= ((unsigned)operation(partOf<Part>(a, i), partOf<Part>(b, i)) & ((1u << bits) - 1))
                << bits * i;
    return word;
}

template <class Part> unsigned sumOfDistances(unsigned a, unsigned b)
{
    unsigned sum = 0;
    for (unsigned i = 0; i < 4 / sizeof(Part); i++)
        sum += __builtin_abs(partOf<Part>(a, i) - partOf<Part>(b, i));
    return sum;
}

// Of all the parts of `a`, with as many bytes of `b` from `first` on.
template <class Part, class Byte> unsigned dot(unsigned a, unsigned b, unsigned first, unsigned sum)
{
    for (unsigned i = 0; i < 4 / sizeof(Part); i++)
        sum += (unsigned)partOf<Part>(a, i) * (unsigned)partOf<Byte>(b, first + i);
    return sum;
}

template <class Vector> unsigned wordOf(Vector vector)
{
    unsigned word;
    __builtin_memcpy(&word, &vector, sizeof word);
    return word;
}
} // namespace emuDetail

// NOLINTBEGIN(bugprone-macro-parentheses): these are types
#define EMU_DOT(name, first, Word, Part, Byte, Parts, Bytes)                      \
    inline Word name(Word a, Word b, Word sum)                                    \
    {                                                                             \
        return (Word)emuDetail::dot<Part, Byte>(a, b, first, sum);                \
    }                                                                             \
    inline Word name(Parts a, Bytes b, Word sum)                                  \
    {                                                                             \
        return name((Word)emuDetail::wordOf(a), (Word)emuDetail::wordOf(b), sum); \
    }
EMU_DOT(__dp4a, 0, int, signed char, signed char, char4, char4)
EMU_DOT(__dp4a, 0, unsigned, unsigned char, unsigned char, uchar4, uchar4)
EMU_DOT(__dp2a_lo, 0, int, short, signed char, short2, char4)
EMU_DOT(__dp2a_lo, 0, unsigned, unsigned short, unsigned char, ushort2, uchar4)
EMU_DOT(__dp2a_hi, 2, int, short, signed char, short2, char4)
EMU_DOT(__dp2a_hi, 2, unsigned, unsigned short, unsigned char, ushort2, uchar4)
#undef EMU_DOT

// Templates, so that a program pays only for those that it uses.
#define EMU_PARTS(name, Part, value)                                                        \
    template <class P = Part> unsigned name(unsigned first, unsigned second = 0)            \
    {                                                                                       \
        return emuDetail::eachPart<P>(first, second,                                        \
                                      [](int a, [[maybe_unused]] int b) { return value; }); \
    }
#define EMU_PACKED(name, sign, value)         \
    EMU_PARTS(__v##name##4, sign char, value) \
    EMU_PARTS(__v##name##2, sign short, value)
#define EMU_PACKED_BOTH(name, value)   \
    EMU_PACKED(name##s, signed, value) \
    EMU_PACKED(name##u, unsigned, value)
#define EMU_PACKED_ORDER(name, sign)        \
    EMU_PACKED_BOTH(cmp##name, -(a sign b)) \
    EMU_PACKED_BOTH(set##name, (int)(a sign b))
// NOLINTEND(bugprone-macro-parentheses)
EMU_PACKED(abs, signed, __builtin_abs(a))
EMU_PACKED(absss, signed, emuDetail::saturate<P>(__builtin_abs(a)))
EMU_PACKED(neg, signed, -a)
EMU_PACKED(negss, signed, emuDetail::saturate<P>(-a))
EMU_PACKED(add, signed, a + b)
EMU_PACKED(addss, signed, emuDetail::saturate<P>(a + b))
EMU_PACKED(addus, unsigned, emuDetail::saturate<P>(a + b))
EMU_PACKED(sub, signed, a - b)
EMU_PACKED(subss, signed, emuDetail::saturate<P>(a - b))
EMU_PACKED(subus, unsigned, emuDetail::saturate<P>(a - b))
EMU_PACKED(haddu, unsigned, (a + b) / 2)
EMU_PACKED(cmpeq, unsigned, -(a == b))
EMU_PACKED(cmpne, unsigned, -(a != b))
EMU_PACKED(seteq, unsigned, (int)(a == b))
EMU_PACKED(setne, unsigned, (int)(a != b))
EMU_PACKED_BOTH(avg, (a + b + (a + b < 0 ? -1 : 1)) / 2)
EMU_PACKED_BOTH(absdiff, __builtin_abs(a - b))
EMU_PACKED_BOTH(max, a > b ? a : b)
EMU_PACKED_BOTH(min, a < b ? a : b)
EMU_PACKED_ORDER(ge, >=)
EMU_PACKED_ORDER(gt, >)
EMU_PACKED_ORDER(le, <=)
EMU_PACKED_ORDER(lt, <)
#undef EMU_PACKED_ORDER
#undef EMU_PACKED_BOTH
#undef EMU_PACKED
#undef EMU_PARTS

inline unsigned __vsads4(unsigned a, unsigned b)
{
    return emuDetail::sumOfDistances<signed char>(a, b);
}
inline unsigned __vsadu4(unsigned a, unsigned b)
{
    return emuDetail::sumOfDistances<unsigned char>(a, b);
}
inline unsigned __vsads2(unsigned a, unsigned b) { return emuDetail::sumOfDistances<short>(a, b); }
inline unsigned __vsadu2(unsigned a, unsigned b)
{
    return emuDetail::sumOfDistances<unsigned short>(a, b);
}

inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift)
{
    return (unsigned)(((unsigned long long)high << 32 | low) << (shift < 32 ? shift : 32) >> 32);
}

inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift)
{
    return (unsigned)(((unsigned long long)high << 32 | low) >> (shift < 32 ? shift : 32));
}
