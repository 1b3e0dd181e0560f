// Atomics, fences, and the loads and stores with hints for a cache.
#pragma once

#include "instrumentation.h"

#include <type_traits>

#define EMU_INLINE __attribute__((always_inline)) inline

namespace emu
{
// Keeps an argument out of template deduction, so that atomicAdd(floats, 1) compiles.
template <class T> struct Same {
    using Type = T;
};

template <class T> EMU_INLINE T wrappingSum(T a, T b)
{
    if constexpr (std::is_integral_v<T>)
        return (T)((std::make_unsigned_t<T>)a + (std::make_unsigned_t<T>)b);
    else
        return a + b;
}

#ifdef CUDA_EMULATOR_CHECK
template <class T, class Change>
EMU_UNINSTRUMENTED T replace(T *address, bool compares, Change change, const T *addend)
{
    EmuAtomicKind kind = compares ? EMU_COMPARES : EMU_ON_REAL;
    if constexpr (std::is_integral_v<T>)
        if (!compares) kind = addend && *addend == 1 ? EMU_ADDS_ONE : EMU_ON_INTEGER;
    emuCheckAtomic(address, sizeof(T), kind, __builtin_return_address(0));
    T old = *address;
    *address = change(old);
#ifdef CUDA_EMULATOR_FAULTS
    if constexpr (std::is_same_v<T, float>)
        if (addend) emuCheckRounding(address, old, *addend, __builtin_return_address(0));
#endif
    (void)addend;
    return old;
}
#else
template <class T, class Change>
__attribute__((noinline)) T replaceAmongCores(T *address, Change change)
{
    T old, updated;
    __atomic_load(address, &old, __ATOMIC_ACQUIRE);
    do updated = change(old);
    while (!__atomic_compare_exchange(address, &old, &updated, true, __ATOMIC_ACQ_REL,
                                      __ATOMIC_ACQUIRE));
    emuGlobalAtomics++;
    return old;
}

// It takes a real atomic only to change memory that another core can reach.
template <class T, class Change>
EMU_INLINE T replace(T *address, bool compares, Change change, const T *)
{
    if (compares) {
        T seen;
        __atomic_load(address, &seen, __ATOMIC_ACQUIRE);
        if (__builtin_expect(change(seen) == seen, 1)) return seen;
    }
    if (__builtin_expect(emuInParallel, 0) && !emuIsSharedAddress(address))
        return replaceAmongCores(address, change);
    T old = *address;
    *address = change(old);
    return old;
}
#endif

inline EMU_UNINSTRUMENTED void noteIdleAtomic(const volatile void *address)
{
    if (++emuIdleAtomics % EMU_IDLE_ATOMICS == 0) emuMayBeWaiting(address);
}

template <class T, class Change>
EMU_INLINE T update(T *address, bool mayWait, bool compares, Change change,
                    const T *addend = nullptr)
{
    T old = replace(address, compares, change, addend);
    if (__builtin_expect(mayWait && change(old) == old, 0)) noteIdleAtomic(address);
    return old;
}
} // namespace emu

// Inlined, so that the checker sees each call as a place of its own. A minimum, a maximum or a
// large sum of floats often stays as it was, so there only a value of 0 is a sign of a thread that
// waits.
#define EMU_ATOMIC(name, mayWait, compares, result, ...)                                         \
    template <class T> EMU_INLINE T name(T *address, typename emu::Same<T>::Type value)          \
    {                                                                                            \
        return emu::update(                                                                      \
            address, mayWait, compares, [value]([[maybe_unused]] T old) -> T { return result; }, \
            ##__VA_ARGS__);                                                                      \
    }
#define EMU_CAS(name)                                                             \
    template <class T>                                                            \
    EMU_INLINE T name(T *address, typename emu::Same<T>::Type expected,           \
                      typename emu::Same<T>::Type value)                          \
    {                                                                             \
        return emu::update(address, true, true,                                   \
                           [=](T old) { return old == expected ? value : old; }); \
    }
#define EMU_ATOMICS(scope)                                                                 \
    EMU_ATOMIC(atomicAdd##scope, value == 0, false, emu::wrappingSum(old, value), &value)  \
    EMU_ATOMIC(atomicSub##scope, true, false, (T)((unsigned long long)old - value))        \
    EMU_ATOMIC(atomicExch##scope, true, false, (value))                                    \
    EMU_ATOMIC(atomicMin##scope, value == 0, true, (value < old ? value : old))            \
    EMU_ATOMIC(atomicMax##scope, value == 0, true, (value > old ? value : old))            \
    EMU_ATOMIC(atomicAnd##scope, true, false, (old & value))                               \
    EMU_ATOMIC(atomicOr##scope, true, false, (old | value))                                \
    EMU_ATOMIC(atomicXor##scope, true, false, (old ^ value))                               \
    EMU_ATOMIC(atomicInc##scope, true, false, (old >= value ? 0 : old + 1))                \
    EMU_ATOMIC(atomicDec##scope, true, false, (old == 0 || old > value ? value : old - 1)) \
    EMU_CAS(atomicCAS##scope)
EMU_ATOMICS()
EMU_ATOMICS(_block)
EMU_ATOMICS(_system)
#undef EMU_ATOMICS
#undef EMU_CAS
#undef EMU_ATOMIC

inline void __threadfence() { emuFence(false); }
// Older code uses this one to keep a warp together. The rewriter supplies the step.
inline void __threadfence_block(unsigned step = 0)
{
    emuFence(true);
    emuLockstep(step);
}
inline void __threadfence_system() { emuFence(false); }

#define EMU_LOAD(name) \
    template <class T> EMU_INLINE T name(const T *address) { return *address; }
#define EMU_STORE(name)                                                                    \
    template <class T> EMU_INLINE void name(T *address, typename emu::Same<T>::Type value) \
    {                                                                                      \
        *address = value;                                                                  \
    }
EMU_LOAD(__ldg)
EMU_LOAD(__ldca)
EMU_LOAD(__ldcg)
EMU_LOAD(__ldcs)
EMU_LOAD(__ldcv)
EMU_LOAD(__ldlu)
EMU_STORE(__stwb)
EMU_STORE(__stcg)
EMU_STORE(__stcs)
EMU_STORE(__stwt)
#undef EMU_LOAD
#undef EMU_STORE
