// What a program that is built for the counters tells them, beyond the compiler's own hooks.
#pragma once

// This name asks the rewriter to use what follows; rewriter/passes/arithmetic.c shows how.
struct __emuCountsArithmetic;

// It is not pure. But it changes nothing that the program can see, and the compiler must go on
// merging the loads around it, as nvcc does.
extern "C" __attribute__((pure)) unsigned emuCountArithmetic(unsigned instructions,
                                                             unsigned shuffles);

namespace emuDetail
{
// The empty assembly keeps the call from being merged with another, or dropped.
__attribute__((always_inline)) inline void compute(unsigned instructions, unsigned shuffles)
{
    __asm__ volatile("" : "+r"(instructions));
    __asm__ volatile("" : : "r"(emuCountArithmetic(instructions, shuffles)));
}
} // namespace emuDetail
