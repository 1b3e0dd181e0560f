// The checker watches every access of a program that was compiled with -fsanitize=thread: hooks.c
// stands in for that sanitizer's runtime, and events.c listens to the emulator's. The other files
// each look for one family of faults, and hand them to findings.c.
#pragma once

#include "../runtime/runtime.h"
#include "emulator/watched.h"
#include "places.h"

typedef enum { ACCESS_READ, ACCESS_WRITE, ACCESS_ATOMIC } AccessKind;

typedef enum {
    MANNER_PLAIN,
    MANNER_VOLATILE,
    MANNER_COMPARING, // an atomic that tests the old value: atomicCAS, atomicMin or atomicMax
} AccessManner;

typedef struct {
    const char *address;
    size_t bytes;
    AccessKind kind;
    void *caller;
    AccessManner manner;
} Access;

// For what only a mistake reaches, so that a correct access does not pay for its locals.
#define SLOW_PATH __attribute__((noinline, cold))

// How often a fault has been met, repeats included.
extern uint64_t faultCount;

// accesses.c

// What a thread may touch unchecked: its stack, and its host thread's own variables, among which
// are threadIdx and the references to shared arrays.
extern const char *kernelStackTop;
extern uintptr_t threadLocalsStart, threadLocalsBytes;
void findThreadLocals(void);
// Does not return if a GPU would have stopped the thread.
void checkKernelAccess(const Access *access);

// bounds.c

// For an access that lies near the buffer, but not in it.
void checkStrayAccess(const EmuBuffer *buffer, const Access *access);
// The compiler has seen an index that does not fit its array, and the access comes next.
void reportBadIndex(long long index, const char *arrayType, void *caller);
extern bool badIndexIsPending;
_Noreturn void stopAtBadIndex(void);

// alignment.c

// `type` may be NULL.
void checkAlignment(const char *address, unsigned alignment, const char *type, void *caller);
// clang assigns a struct with memcpy, which says nothing of its type.
void checkStructCopy(const void *end, size_t bytes, void *caller);
void noteOddArguments(const EmuKernel *kernel);

// hostPointers.c

void checkAccessOutsideBuffers(const Access *access);
// These bytes are on their way to the device, and may hold pointers to the host's constants.
void noteCopiedPointers(const void *bytes, size_t count);
void forgetPageKinds(void);

// copies.c

void checkCopy(const void *to, const void *from, size_t bytes);
bool checkHostEnd(const char *end, const void *pointer, size_t bytes);
bool isAddressOfPointer(const void *pointer);

// inFlight.c

// How many pieces of pinned and managed memory are in use by work that the host has not waited for.
extern int inFlightCount;
void noteInFlight(const EmuWork *work);
// Forgets what the host has waited for, and all in the buffer, which may be NULL.
void landFinishedWork(const EmuBuffer *released);
void checkHostAccess(const Access *access);

// progress.c

void startStopwatch(void);
// At the start of a block.
void tellHowFar(void);

// endings.c

void watchForEndings(void);
void noteKernelBegins(void);
void noteKernelEnded(const EmuKernel *kernel, cudaError_t outcome);
void noteBadHostIndex(void);
void reportHostCrash(const void *address, EmuFault fault);
void reportGivingUp(const char *why);

// events.c

void startChecker(void);
