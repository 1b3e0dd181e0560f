// Threads run one after another, so an atomic is a read and a write that the checker is told about.
#pragma once

#include "kernel.h"

namespace emu
{
// Keeps an argument out of template deduction, so that atomicAdd(floats, 1) compiles.
template <class T> struct Same {
    using Type = T;
};

template <class T> EMU_UNWATCHED T atomicRead(const T *address)
{
#ifdef CUDA_EMULATOR_CHECK
    emuCheckAtomic(address, sizeof(T), __builtin_return_address(0));
#endif
    return *address;
}

template <class T> EMU_UNWATCHED void atomicWrite(T *address, T value) { *address = value; }
} // namespace emu

// Inlined, so that the checker sees each call as a place of its own.
#define EMU_ATOMIC(name, result)                                                                \
    template <class T>                                                                          \
    __attribute__((always_inline)) inline T name(T *address, typename emu::Same<T>::Type value) \
    {                                                                                           \
        T old = emu::atomicRead(address);                                                       \
        emu::atomicWrite<T>(address, result);                                                   \
        return old;                                                                             \
    }

EMU_ATOMIC(atomicAdd, (old + value))
EMU_ATOMIC(atomicSub, (old - value))
EMU_ATOMIC(atomicExch, (value))
EMU_ATOMIC(atomicMin, (value < old ? value : old))
EMU_ATOMIC(atomicMax, (value > old ? value : old))
EMU_ATOMIC(atomicAnd, (old & value))
EMU_ATOMIC(atomicOr, (old | value))
EMU_ATOMIC(atomicXor, (old ^ value))
EMU_ATOMIC(atomicInc, (old >= value ? 0 : old + 1))
EMU_ATOMIC(atomicDec, (old == 0 || old > value ? value : old - 1))
#undef EMU_ATOMIC

template <class T>
__attribute__((always_inline)) inline T atomicCAS(T *address, typename emu::Same<T>::Type expected,
                                                  typename emu::Same<T>::Type value)
{
    T old = emu::atomicRead(address);
    if (old == expected) emu::atomicWrite<T>(address, value);
    return old;
}

inline void __threadfence() {}
inline void __threadfence_block() {}
inline void __threadfence_system() {}

template <class T> __attribute__((always_inline)) inline T __ldg(const T *address)
{
    return *address;
}
