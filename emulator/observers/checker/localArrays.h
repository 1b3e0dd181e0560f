// The arrays that functions declare, which the rewriter announces through
// emulator/instrumentation.h.
#pragma once

#include "checker.h"

// In device code each lies between two red zones. This stops the kernel if the access touches one,
// or is an atomic.
void checkStackAccess(const Access *access);
bool threadHasArrayOf(size_t elements);
// For threads that end without leaving their functions.
void forgetThreadsArrays(void);
void forgetRedZones(void);

// The array of this host thread's in which the address lies; or NULL.
const EmuLocalArray *hostArrayAt(const void *address);
