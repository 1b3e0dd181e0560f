// The checker watches every access of a program that was compiled with -fsanitize=thread: hooks.c
// stands in for that sanitizer's runtime. This is what its parts share.
#pragma once

#include "../runtime/runtime.h"

typedef enum { ACCESS_READ, ACCESS_WRITE, ACCESS_ATOMIC } AccessKind;

typedef struct {
    const char *address;
    size_t bytes;
    AccessKind kind;
    void *caller;
} Access;

// accesses.c

// What a thread may touch unchecked: its stack, and its host thread's own variables, among which
// are threadIdx and the references to shared arrays.
extern const char *kernelStackTop;
extern uintptr_t threadLocalsStart, threadLocalsBytes;
void findThreadLocals(void);
// False if a GPU would have crashed.
bool checkKernelAccess(const Access *access);

// events.c

void startChecker(void);
// How many managed buffers a queued kernel may still write.
extern int busyBufferCount;
void checkHostAccess(const Access *access);

// findings.c

typedef struct {
    const char *kind; // "warning" does not fail the run
    uintptr_t key;    // tells one place in the program from another
    uint64_t count;
    EmuTrace foundAt, allocatedAt;
    char what[512], buffer[160];
    const char *fix;
} Finding;

// How often a fault has been met, repeats included.
extern uint64_t faultCount;

EmuTrace currentTrace(void);
uintptr_t traceKey(const EmuTrace *trace);
// Counts a repeat and returns NULL, or returns a new finding for the caller to describe.
Finding *countFinding(const char *kind, uintptr_t key);
__attribute__((format(printf, 4, 5))) void describeFinding(Finding *finding,
                                                           const EmuBuffer *buffer, const char *fix,
                                                           const char *format, ...);
// Returns how many of them are faults.
int printFindings(void);

// places.c

typedef struct {
    char text[1024];
} Place;

// FILE:LINE of the innermost frame that is in the user's code.
Place placeOf(const EmuTrace *trace);
