// An arm64 processor divides by zero in silence. There primer-nvcc has the compiler test each
// division, and this does what an x86 does by itself. The checker has a handler of its own.
#include <signal.h>

__attribute__((weak)) void __ubsan_handle_divrem_overflow(void *description, void *dividend,
                                                          void *divisor)
{
    (void)description, (void)dividend, (void)divisor;
    raise(SIGFPE);
}
