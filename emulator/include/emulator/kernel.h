// What a rewritten .cu file needs from the runtime.
#pragma once

#include "api.h"

#ifdef __cplusplus
extern "C" {
#endif

// One thread runs at a time, so the built-in variables are ordinary globals.
extern uint3 threadIdx, blockIdx;
extern dim3 blockDim, gridDim;

// Runs the threads of the current block, from `first` on.
typedef void EmuBlockRunner(const void *closure, uint3 first);

// A launch makes these calls, in this order.
int emuConfigure(dim3 grid, dim3 block, size_t sharedBytes EMU_DEFAULT(0),
                 cudaStream_t stream EMU_DEFAULT(0));
void *emuClosureSpace(size_t bytes);
void *emuPointerArgument(const volatile void *pointer, size_t elementBytes, const char *name);
void emuLaunch(const char *name, EmuBlockRunner *runBlock, const void *closure, size_t bytes);

void *emuDeviceVariable(const volatile void *image, size_t bytes, size_t elementBytes,
                        const char *name, int managed);

#ifdef __MINGW32__
__attribute__((format(gnu_printf, 1, 2)))
#else
__attribute__((format(printf, 1, 2)))
#endif
int emuPrintf(const char *format, ...);
__attribute__((noreturn)) void emuAssertFailed(const char *test, const char *file, unsigned line,
                                               const char *function EMU_DEFAULT(""));

// Defined by the checker.
void emuCheckAtomic(const volatile void *address, size_t bytes, void *caller);

#ifdef __cplusplus
}
#endif

// Keeps the emulator's own accesses from the checker's eyes.
#define EMU_UNWATCHED __attribute__((no_sanitize("thread")))
