// The one stream of events that tools such as the checker listen to. While there is an observer, a
// kernel runs on a single host thread, so the events of a launch come one at a time, in order.
#pragma once

#include "objects.h"
#include "system.h"

// Something wrong, whether or not CUDA refuses it. All but `kind` and `what` may be left out.
typedef struct {
    const char *kind, *what, *fix;
    const EmuBuffer *buffer;
    EmuPlace place; // or the next; with neither, it is where the program is now
    const EmuTrace *at;
    bool isDeed;           // `what` goes on from a subject, which is the running thread
    cudaError_t stopsWith; // the running kernel is about to end so
} EmuMistake;

// Any event may be NULL.
typedef struct {
    // Memory. Each __shared__ array is a buffer too, which all blocks use in turn.
    void (*allocated)(EmuBuffer *buffer);
    void (*released)(EmuBuffer *buffer);
    // A copy has run; `from` is NULL for a memset, and for a variable's first value.
    void (*copied)(const void *to, const void *from, size_t bytes);

    // Streams. Work comes after the earlier work of its stream, after its `awaited` point, and as
    // emuMustFollow says for the legacy stream.
    void (*queued)(const EmuWork *work);
    void (*workBegins)(const EmuWork *work);
    // The host now knows that this point has been reached. A NULL stream stands for all of them.
    void (*hostWaited)(EmuPoint point);

    // Kernels.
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
    // These lanes have met in a warp function or, if `implicit`, at a volatile access. The mask
    // also named those that have `returned`, or never were.
    void (*warpMet)(unsigned warp, unsigned lanes, unsigned returned, bool implicit);
    void (*fenced)(bool blockOnly);
    // The runtime is about to touch a texture or a surface, for a call that returns to `caller`.
    void (*texelAccessed)(const char *address, size_t bytes, bool writes, void *caller);

    // Mistakes.
    void (*misused)(const EmuMistake *mistake);
    void (*hostFaulted)(const void *address, EmuFault fault);
    // The emulator has said why it cannot go on, and is about to end the process.
    void (*gaveUp)(const char *why);

    // Not events. The first fills in where the program is now. The others look at an end of a copy
    // that is ordinary host memory, which `end` calls the "source" or the "destination".
    void (*trace)(EmuTrace *here);
    bool (*acceptsHostEnd)(const char *end, const void *pointer, size_t bytes);
    bool (*isAddressOfPointer)(const void *pointer);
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
