// Passes each event on to the parts of the checker.
#include "diagnostics.h"
#include "fences.h"
#include "fragments.h"
#include "history.h"
#include "localArrays.h"
#include "streams.h"

#include <stdatomic.h>
#include <stdlib.h>

int checkersIndex;
static bool reports; // false if it only marks races, for another observer

static void onAllocated(EmuBuffer *buffer)
{
    buffer->notes[checkersIndex] = emuNew(sizeof(ShadowState));
    shadowStateOf(buffer)->allocatedAt = currentBacktrace();
    shadowCreate(buffer);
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

static void onHostWaited(EmuStreamPosition position)
{
    noteHostWaited(position);
    landFinishedWork(NULL);
}

static void onKernelBegins(const EmuKernel *kernel)
{
    forgetPageKinds();
    forgetRedZones();
    badIndexIsPending = false;
    noteCopiedPointers(kernel->closure, kernel->closureBytes);
    noteOddArguments(kernel);
    noteKernelBegins();
    shadowBeginWork(kernel);
}

static void onBlockBegins(int slot)
{
    shadowBeginBlock(slot);
    if (reports) tellHowFar();
}

static void onWarpSynced(unsigned warp, unsigned lanes, unsigned returned, bool implicit)
{
    orderWarp(warp, lanes | returned, implicit);
}

static void onFenced(bool blockOnly)
{
    if (emuRunningKernel) noteFence(blockOnly);
}

static void onDiagnosed(const EmuDiagnostic *raised)
{
    abandonBacktrace();
    EmuLocation location = raised->location;
    uintptr_t key = (uintptr_t)location.file * 31 + (uintptr_t)location.line;
    Diagnostic *diagnostic = location.file ? countDiagnostic(raised->kind, key)
                             : raised->at  ? countDiagnosticAt(raised->kind, raised->at)
                                           : countDiagnosticHere(raised->kind);
    if (raised->stopsWith) blameLatestDiagnostic(raised->stopsWith);
    if (!diagnostic) return;
    Fragment subject = raised->hasThreadSubject ? fragmentFrom("%s ", runningThreadFragment().text)
                                                : (Fragment){""};
    describeDiagnostic(diagnostic, raised->buffer, raised->fix, "%s%s", subject.text, raised->what);
    diagnostic->location = location;
}

static void onAccessed(const EmuBuffer *buffer, Access *access)
{
    if (!emuBufferHolds(buffer, access->address, access->bytes)) return;
    Verdict verdict = shadowAccess(buffer, access);
    access->races = verdict.conflict.epoch && !verdict.reliesOnLockstep;
    if (verdict.unwritten) reportUnwritten(buffer, access);
    if (verdict.conflict.epoch) reportRace(buffer, access, &verdict);
}

// Until it lands, the target counts as unwritten, and history.c tells a reader why.
static void onCopyDeparted(const char *to, size_t bytes)
{
    const EmuBuffer *buffer = emuBufferNear(to);
    if (buffer && emuBufferHolds(buffer, to, bytes))
        shadowUnwrite(buffer, (size_t)(to - buffer->start), bytes);
}

static void onCopyLanded(const char *to, size_t bytes, void *caller)
{
    const EmuBuffer *buffer = emuBufferNear(to);
    if (buffer && emuBufferHolds(buffer, to, bytes))
        checkLanding(buffer, &(Access){to, bytes, ACCESS_WRITE, caller, .manner = MANNER_PLAIN});
}

// Does not return if a GPU would have stopped the thread.
static void onMissed(const EmuBuffer *buffer, const Access *access)
{
    if (buffer)
        checkStrayAccess(buffer, access);
    else
        checkAccessOutsideBuffers(access);
}

// A plain access tries ever more thorough steps, each of which costs more to enter.
#define SHORTCUTS(name, kind)                                                                   \
    __attribute__((noinline)) static void name(const char *address, size_t bytes, void *caller) \
    {                                                                                           \
        if (!shadowPassesQuickly((uintptr_t)address, bytes, kind, caller))                      \
            raisePlainAccess(address, bytes, kind, caller);                                     \
    }                                                                                           \
    static void name##OfWord(const char *address, void *caller)                                 \
    {                                                                                           \
        if (!wordPassesQuickly((uintptr_t)address, kind, caller)) name(address, 4, caller);     \
    }
SHORTCUTS(judgeRead, ACCESS_READ)
SHORTCUTS(judgeWrite, ACCESS_WRITE)

static int onFinish(void)
{
    static atomic_bool reported;
    return reports && !atomic_exchange(&reported, true) && printDiagnostics();
}

static void onGaveUp(const char *why)
{
    noteGivingUp(why);
    emuRunningKernel = NULL;
    restoreEnvironment();
    onFinish();
}

void emuStartChecker(bool isAskedFor)
{
    static const Shortcuts quick = {judgeReadOfWord, judgeWriteOfWord, judgeRead, judgeWrite};
    static Observer checker = {
        .runtime = {.needs = {.serial = true,
                              .wideGuards = true,
                              .checksHostPointers = true,
                              .reportsDiagnostics = true,
                              .runsPastFaults = true},
                    .allocated = onAllocated,
                    .released = onReleased,
                    .copied = checkCopy,
                    .hostEndGiven = checkHostEnd,
                    .queued = onQueued,
                    .workBegins = onWorkBegins,
                    .hostWaited = onHostWaited,
                    .kernelBegins = onKernelBegins,
                    .kernelEnded = noteKernelEnded,
                    .blockBegins = onBlockBegins,
                    .blockResumed = shadowResumeBlock,
                    .barrierPassed = orderBlock,
                    .gridBarrierPassed = orderGrid,
                    .warpSynced = onWarpSynced,
                    .fenced = onFenced,
                    .copyDeparted = onCopyDeparted,
                    .copyLanded = onCopyLanded,
                    .diagnosed = onDiagnosed,
                    .gaveUp = onGaveUp},
        .shortcuts = &quick,
        .accessed = onAccessed,
        .missed = onMissed,
        .stackAccessed = checkStackAccess,
        .hostAccessed = checkHostAccess,
        .copyCalled = checkStructCopy,
        .programEnds = noteEnding,
        .finish = onFinish,
    };
    reports = isAskedFor || getenv("CUDA_EMULATOR_FINDINGS");
    checkersIndex = addObserver(&checker);
    startStopwatch();
}
