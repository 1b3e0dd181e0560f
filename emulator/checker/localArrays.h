// The arrays that functions declare, which the rewriter announces through emulator/watched.h.
#pragma once

#include "checker.h"

// In device code each lies between two fences that are filled with this byte.
enum { LOCAL_FENCE_BYTE = 0xD7 };
extern int fencedArrayCount;

// False if the access, which is to the running thread's stack, cannot have touched a fence.
static inline bool mayTouchFence(const unsigned char *address, size_t bytes)
{
    return fencedArrayCount && (badIndexIsPending || bytes > 16 || address[0] == LOCAL_FENCE_BYTE ||
                                address[bytes - 1] == LOCAL_FENCE_BYTE);
}

// Stops the kernel if it has.
void checkStackAccess(const Access *access);
// For threads that end without leaving their functions.
void forgetThreadsArrays(void);
void forgetFencedArrays(void);

// The array of this host thread's in which the address lies; or NULL.
const EmuLocalArray *hostArrayAt(const void *address);
