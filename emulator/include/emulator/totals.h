// For a program that is built with --check and wants to know what its kernels' loads and stores
// would cost on a GPU, as an exercise's check does.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    bool counting;
    uint64_t loadSectors, storeSectors;
    unsigned bankWays; // of the worst conflict: 1 for none, and 0 if shared memory was not used
} EmuTotals;

// Counts, from zero, the kernels that run from now on.
void emuResetTotals(void);
EmuTotals emuTotals(void);
// Calls the function once, when a kernel next touches a buffer.
void emuCallAtFirstAccess(void (*function)(void));

#ifdef __cplusplus
}
#endif
