// The one stream of events that tools such as the checker listen to. While there is an observer, a
// kernel runs on a single host thread, so the events of a launch come one at a time, in order.
#pragma once

#include "objects.h"

// Any member may be NULL.
typedef struct {
    // Memory. Each __shared__ array is a buffer too, which all blocks use in turn.
    void (*allocated)(EmuBuffer *buffer);
    void (*released)(EmuBuffer *buffer);
    // A copy has run; `from` is NULL for a memset.
    void (*copied)(const void *to, const void *from, size_t bytes);

    // Streams. Work comes after the earlier work of its stream, after its `awaited` point, and as
    // emuMustFollow says for the legacy stream.
    void (*queued)(const EmuWork *work);
    void (*workBegins)(const EmuWork *work);
    // The host now knows that this point has been reached. A NULL stream stands for all of them.
    void (*hostWaited)(EmuPoint point);

    // Kernels.
    void (*launched)(const EmuKernel *kernel);
    void (*kernelBegins)(const EmuKernel *kernel);
    // Unless `outcome` is cudaSuccess, some threads did not run to their end.
    void (*kernelEnded)(const EmuKernel *kernel, cudaError_t outcome);

    // Blocks; blockIdx says which. One that waits for another is set aside and later resumed, and
    // keeps its slot, which is below EMU_MOST_RESIDENT_BLOCKS, until it ends.
    void (*blockBegins)(int slot);
    void (*blockResumed)(int slot);
    void (*blockEnded)(void);

    // Threads; threadIdx says which. Until one of a block's threads waits, they follow one another
    // on one stack, unannounced.
    void (*stackSwitched)(const char *top);
    void (*barrierReached)(EmuPlace place);
    void (*barrierPassed)(void);
    void (*gridBarrierPassed)(void);
    // These lanes have met in a warp function or, if `implicit`, at a volatile access.
    void (*warpMet)(unsigned warp, unsigned lanes, bool implicit);
    void (*fenced)(void);

    // Mistakes. `buffer` may be NULL. The first is something wrong, whether or not CUDA refuses it.
    void (*misused)(const char *kind, const EmuBuffer *buffer, const char *what, const char *fix);
    void (*refused)(const EmuTrace *launchedAt, const char *what, const char *fix);
    void (*hostFaulted)(const void *address);
    // The emulator has said why it cannot go on, and is about to end the process.
    void (*gaveUp)(void);

    // Not an event: fills in where the program is now.
    void (*trace)(EmuTrace *here);
} EmuObserver;

// True while the runtime does work of its own during a kernel. A tool that intercepts memcpy and
// its kin must not take those calls for the kernel's.
extern _Thread_local volatile bool emuBackstage;

// NULL, unless a tool is linked in.
extern const EmuObserver *emuObserver;

// EMU_NOTIFY(copied, (to, from, bytes))
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments bring their own
#define EMU_NOTIFY(event, arguments) \
    (emuObserver && emuObserver->event ? emuObserver->event arguments : (void)0)
// NOLINTEND(bugprone-macro-parentheses)
