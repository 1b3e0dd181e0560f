// Passes what the runtime announces on to the parts of the checker, and to its listeners.
#include "fences.h"
#include "findings.h"
#include "listeners.h"
#include "localArrays.h"
#include "shadow.h"
#include "streams.h"
#include "words.h"

// For an event in the midst of a kernel, whose hooks must not see the checker's own memcpy.
#define BACKSTAGE(work)                \
    do {                               \
        bool wasHidden = emuBackstage; \
        emuBackstage = true;           \
        work;                          \
        emuBackstage = wasHidden;      \
    } while (0)

static void onAllocated(EmuBuffer *buffer)
{
    Watch *watch = emuNew(sizeof *watch);
    buffer->watch = watch;
    watch->allocatedAt = currentTrace();
    if (checking != IGNORE_HISTORY) shadowCreate(buffer);
}

static void onReleased(EmuBuffer *buffer)
{
    shadowDestroy(buffer);
    landFinishedWork(buffer);
}

static void onQueued(const EmuWork *work)
{
    noteWorkQueued(work);
    noteInFlight(work);
}

static void onWorkBegins(const EmuWork *work)
{
    noteWorkBegins(work);
    if (work->kind == EMU_HOST_FUNCTION) landFinishedWork(NULL);
}

static void onHostWaited(EmuPoint point)
{
    noteHostWaited(point);
    landFinishedWork(NULL);
}

static void onKernelBegins(const EmuKernel *kernel)
{
    findThreadLocals();
    forgetPageKinds();
    forgetFencedArrays();
    badIndexIsPending = false;
    noteCopiedPointers(kernel->closure, kernel->closureBytes);
    noteOddArguments(kernel);
    noteKernelBegins();
    shadowBeginWork(kernel);
    TELL_LISTENERS(kernelBegins, (kernel))
}

static void onKernelEnded(const EmuKernel *kernel, cudaError_t outcome)
{
    TELL_LISTENERS(kernelEnded, (kernel, outcome))
    noteKernelEnded(kernel, outcome);
}

static void onBlockBegins(int slot)
{
    BACKSTAGE(shadowBeginBlock(slot));
    if (checking == CHECK_AND_REPORT) tellHowFar();
    TELL_LISTENERS(blockBegins, (slot))
}

static void onBlockResumed(int slot)
{
    BACKSTAGE(shadowResumeBlock(slot));
    TELL_LISTENERS(blockResumed, (slot))
}

static void onBlockEnded(void) { TELL_LISTENERS(blockEnded, ()) }

static void onStackSwitched(const char *top) { kernelStackTop = top; }

static void onBarrierPassed(void)
{
    if (checking != IGNORE_HISTORY) BACKSTAGE(orderBlock());
    TELL_LISTENERS(barrierPassed, ())
}

static void onWarpMet(unsigned warp, unsigned lanes, unsigned returned, bool implicit)
{
    if (checking != IGNORE_HISTORY) BACKSTAGE(orderWarp(warp, lanes | returned, implicit));
    TELL_LISTENERS(warpMet, (warp, lanes, implicit))
}

static void onFenced(bool blockOnly)
{
    if (emuRunningKernel) BACKSTAGE(noteFence(blockOnly));
}

// The counters leave these out, as a GPU's counters of global loads and stores do.
static void onTexelAccessed(const char *address, size_t bytes, bool writes, void *caller)
{
    Access access = {address, bytes, writes ? ACCESS_WRITE : ACCESS_READ, caller, MANNER_PLAIN};
    if (checking != IGNORE_HISTORY) checkKernelAccess(&access);
}

static void record(const EmuMistake *mistake)
{
    abandonTrace();
    EmuPlace place = mistake->place;
    Finding *finding =
        place.file ? countFinding(mistake->kind, (uintptr_t)place.file * 31 + (uintptr_t)place.line)
        : mistake->at ? countFindingAt(mistake->kind, mistake->at)
                      : countFindingHere(mistake->kind);
    if (mistake->stopsWith) blameLatestFinding(mistake->stopsWith);
    if (!finding) return;
    Words subject = mistake->isDeed ? wordsFrom("%s ", runningThreadWords().text) : (Words){""};
    describeFinding(finding, mistake->buffer, mistake->fix, "%s%s", subject.text, mistake->what);
    finding->place = place;
}

static void onMisused(const EmuMistake *mistake) { BACKSTAGE(record(mistake)); }

static void onTrace(EmuTrace *here) { *here = currentTrace(); }

void startChecker(void)
{
    static const EmuObserver observer = {
        .allocated = onAllocated,
        .released = onReleased,
        .copied = checkCopy,
        .queued = onQueued,
        .workBegins = onWorkBegins,
        .hostWaited = onHostWaited,
        .kernelBegins = onKernelBegins,
        .kernelEnded = onKernelEnded,
        .blockBegins = onBlockBegins,
        .blockResumed = onBlockResumed,
        .blockEnded = onBlockEnded,
        .stackSwitched = onStackSwitched,
        .barrierPassed = onBarrierPassed,
        .gridBarrierPassed = orderGrid,
        .warpMet = onWarpMet,
        .fenced = onFenced,
        .texelAccessed = onTexelAccessed,
        .misused = onMisused,
        .hostFaulted = reportHostCrash,
        .gaveUp = reportGivingUp,
        .trace = onTrace,
        .acceptsHostEnd = checkHostEnd,
        .isAddressOfPointer = isAddressOfPointer,
    };
    if (emuObserver) return;
    emuObserver = &observer;
    startTracer();
    startStopwatch();
    watchForEndings();
}
