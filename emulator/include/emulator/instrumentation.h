// What a program that is built for the checker tells it, beyond the compiler's own hooks.
#pragma once

#include "kernel.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    EMU_ON_INTEGER,
    EMU_COMPARES, // it tests the old value, as atomicCAS and atomicMax do
    EMU_ON_REAL,
    EMU_ADDS_ONE,
    EMU_STORES, // it does not read the old value
} EmuAtomicKind;

void emuCheckAtomic(const volatile void *address, size_t bytes, EmuAtomicKind kind, void *caller);
// After an atomicAdd of floats.
void emuCheckRounding(const float *total, float old, float addend, void *caller);
// The host reads a clock.
void emuNoteClockRead(void);

// A function's array or, for the length of a copy, any variable that the copy names.
typedef struct {
    char *start;
    size_t bytes, redZoneBytes; // that much on each side belongs to nothing
    EmuElements elements;
    const char *name;
    bool isPointer;
} EmuLocalArray;

// The first returns a handle for the second.
int emuEnterArray(const EmuLocalArray *array);
void emuLeaveArray(int handle);

// A cudaMemset is coming. `elementBytes` is 0 if the type of its buffer is not known.
void emuCheckFill(double value, size_t elementBytes);

enum {
    EMU_PRINTS_INT = 'i',
    EMU_PRINTS_LONG = 'l',
    EMU_PRINTS_REAL = 'f',
    EMU_PRINTS_POINTER = 'p',
    EMU_PRINTS_OTHER = '?',
};
// `kinds` has one of those for each argument, and `pointers` those that are pointers. False if it
// is not safe to print them.
bool emuCheckFormat(const char *format, const char *kinds, const volatile void *const *pointers);

#ifdef __cplusplus
}
#endif
