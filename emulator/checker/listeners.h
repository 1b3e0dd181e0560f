// Tools that want to see what kernels do, such as the counters and the maps, listen to the checker.
#pragma once

#include "checker.h"

typedef struct Listener Listener;

// Any function may be NULL. The events are those of EmuObserver. Each comes backstage, so that the
// listener's own calls of memcpy are not taken for the kernel's.
struct Listener {
    void (*kernelBegins)(const EmuKernel *kernel);
    // While the kernel's buffers can still be read.
    void (*kernelEnded)(const EmuKernel *kernel, cudaError_t outcome);
    void (*blockBegins)(int slot);
    void (*blockResumed)(int slot);
    void (*blockEnded)(void);
    void (*barrierPassed)(void);
    void (*warpMet)(unsigned warp, unsigned lanes, bool implicit);
    // Each access of a kernel in or near a buffer that is not freed, before it happens. `races`
    // says that it is part of a race; it is never true if the history is ignored.
    void (*accessed)(const EmuBuffer *buffer, const Access *access, bool races);
    // The program is ending. Returns an exit code to use in place of its own, or 0.
    int (*finish)(void);
    Listener *next;
};

// At any time when no kernel is running. Adding one again does nothing.
void addListener(Listener *listener);

// Called once, before main. A tool's library defines it, to add its listener and set `checking`.
void startTracer(void);

typedef enum {
    CHECK_AND_REPORT,
    CHECK_IN_SILENCE,
    IGNORE_HISTORY, // silent too, and keeps nothing for each element: no races, no unwritten memory
} Checking;

extern Checking checking;

// The rest is for the checker itself.

// While there is one, no access may be settled out of its sight.
extern Listener *listeners;

// TELL_LISTENERS(blockBegins, (slot))
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments bring their own
#define TELL_LISTENERS(event, arguments)                                      \
    for (Listener *listener = listeners; listener; listener = listener->next) \
        if (listener->event) {                                                \
            bool wasBackstage = emuBackstage;                                 \
            emuBackstage = true;                                              \
            listener->event arguments;                                        \
            emuBackstage = wasBackstage;                                      \
        }
// NOLINTEND(bugprone-macro-parentheses)

// The first exit code that one of them asks for, or 0.
int finishListeners(void);
