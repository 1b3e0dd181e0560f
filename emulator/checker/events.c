// What the checker does when the runtime allocates, copies and launches, and when the program ends.
#define _DEFAULT_SOURCE
#include "listeners.h"
#include "shadow.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_BUSY_BUFFERS = 16 };

static struct {
    const EmuBuffer *buffer;
    const char *kernel;
    uint64_t ticket;
} busyBuffers[MOST_BUSY_BUFFERS];
int busyBufferCount;

static EmuTrace lastPrinter; // the launch of the last kernel that printed
static size_t linesBeforeKernel;
static uint64_t faultsBeforeKernel;

static void onAllocated(EmuBuffer *buffer)
{
    Watch *watch = emuNew(sizeof *watch);
    buffer->watch = watch;
    watch->allocatedAt = currentTrace();
    if (checking != IGNORE_HISTORY) shadowCreate(buffer);
}

static void onReleased(EmuBuffer *buffer)
{
    Watch *watch = buffer->watch;
    free(watch->cells);
    watch->cells = NULL;
}

static Finding *countHere(const char *kind)
{
    EmuTrace here = currentTrace();
    return countFinding(kind, traceKey(&here));
}

static void onMisused(const char *kind, const EmuBuffer *buffer, const char *what, const char *fix)
{
    Finding *finding = countHere(kind);
    if (finding) describeFinding(finding, buffer, fix, "%s", what);
}

static void checkCopiedOut(const EmuBuffer *source, size_t offset, size_t bytes)
{
    size_t size = source->elements.bytes ? source->elements.bytes : 4, unwritten = 0, first = 0;
    if (size > bytes) size = bytes;
    for (size_t at = offset; at + size <= offset + bytes; at += size)
        if (shadowUnwritten(source, at, size) && unwritten++ == 0) first = at / size;
    Finding *finding = unwritten ? countHere("uninitialized") : NULL;
    if (finding)
        describeFinding(
            finding, source,
            "Check that the kernel ran and that its grid covers every element: round up, (n + "
            "block - 1) / block.",
            "this copies %zu of %zu elements that nothing has written; the first is %s[%zu]",
            unwritten, bytes / size, source->name ? source->name : "element ", first);
}

static void onCopied(const void *to, const void *from, size_t bytes)
{
    if (checking == IGNORE_HISTORY) return;
    const EmuBuffer *target = emuBufferNear(to), *source = emuBufferNear(from);
    if (source && source->type != cudaMemoryTypeDevice) source = NULL;
    size_t sourceOffset = source ? (size_t)((const char *)from - source->start) : 0;
    bool toDevice = target && target->type == cudaMemoryTypeDevice;
    if (source && !toDevice) checkCopiedOut(source, sourceOffset, bytes);
    if (target)
        shadowCopy(target, (size_t)((const char *)to - target->start), toDevice ? source : NULL,
                   sourceOffset, bytes);
}

static void onRefused(const EmuTrace *launchedAt, const char *what, const char *fix)
{
    Finding *finding = countFinding("bad-launch", traceKey(launchedAt));
    if (!finding) return;
    describeFinding(finding, NULL, fix, "%s", what);
    finding->foundAt = *launchedAt;
}

static void onLaunched(const EmuKernel *kernel)
{
    for (int i = 0; i < kernel->argumentCount && busyBufferCount < MOST_BUSY_BUFFERS; i++) {
        const EmuBuffer *buffer = emuBufferNear(kernel->arguments[i].pointer);
        if (!buffer || buffer->type != cudaMemoryTypeManaged || buffer->freed) continue;
        busyBuffers[busyBufferCount].buffer = buffer;
        busyBuffers[busyBufferCount].kernel = kernel->name;
        busyBuffers[busyBufferCount++].ticket = kernel->work.point.ticket;
    }
}

static void onStackSwitched(const char *top) { kernelStackTop = top; }

static void onKernelBegins(const EmuKernel *kernel)
{
    findThreadLocals();
    faultsBeforeKernel = faultCount;
    linesBeforeKernel = emuUnflushedLines();
    shadowBeginLaunch(kernel);
    TELL_LISTENERS(kernelBegins, (kernel))
}

static void onBlockBegins(int slot)
{
    orderBeginBlock(slot);
    TELL_LISTENERS(blockBegins, (slot))
}

static void onBlockResumed(int slot)
{
    orderResumeBlock(slot);
    TELL_LISTENERS(blockResumed, (slot))
}

static void onBlockEnded(void) { TELL_LISTENERS(blockEnded, ()) }

static void onBarrierPassed(void)
{
    orderBlock();
    TELL_LISTENERS(barrierPassed, ())
}

static void onWarpMet(unsigned warp, unsigned lanes, bool implicit)
{
    orderWarp(warp, lanes, implicit);
    TELL_LISTENERS(warpMet, (warp, lanes, implicit))
}

static void reportUnfinished(const EmuKernel *kernel, cudaError_t outcome)
{
    Finding *finding = countFinding("unfinished", traceKey(&kernel->launchedAt));
    if (!finding) return;
    describeFinding(finding, NULL, "Mend what stopped it, and check again.",
                    "%s stopped early (%s), so the rest of the run was not checked", kernel->name,
                    cudaGetErrorString(outcome));
    finding->foundAt = kernel->launchedAt;
}

static void onKernelEnded(const EmuKernel *kernel, cudaError_t outcome)
{
    TELL_LISTENERS(kernelEnded, (kernel, outcome))
    bool explained = outcome == cudaErrorIllegalAddress && faultCount > faultsBeforeKernel;
    if (outcome && !explained) reportUnfinished(kernel, outcome);
    if (emuUnflushedLines() > linesBeforeKernel) lastPrinter = kernel->launchedAt;
    int kept = 0;
    for (int i = 0; i < busyBufferCount; i++)
        if (busyBuffers[i].ticket != kernel->work.point.ticket)
            busyBuffers[kept++] = busyBuffers[i];
    busyBufferCount = kept;
}

void checkHostAccess(const Access *access)
{
    for (int i = 0; i < busyBufferCount; i++) {
        if (!emuBufferHolds(busyBuffers[i].buffer, access->address, 1)) continue;
        Finding *finding = countFinding("warning", (uintptr_t)access->caller);
        if (finding)
            describeFinding(finding, busyBuffers[i].buffer,
                            "Call cudaDeviceSynchronize after the launch.",
                            "the host uses managed memory while %s may still be running",
                            busyBuffers[i].kernel);
        return;
    }
}

// Ends the process if there is a fault to report. On a signal this is not strictly safe, but the
// program is ending anyway, and would otherwise take its findings with it.
// NOLINTBEGIN(bugprone-signal-handler)
static void report(void)
{
    fflush(NULL);
    int status = finishListeners();
    if (checking == CHECK_AND_REPORT && printFindings() > 0 && status == 0) status = 1;
    fflush(NULL);
    if (status) _Exit(status);
}
// NOLINTEND(bugprone-signal-handler)

static void onHostFaulted(const void *address)
{
    const EmuBuffer *buffer = emuBufferNear(address);
    Finding *finding =
        countHere(!buffer                                                 ? "warning"
                  : buffer->freed && buffer->type != cudaMemoryTypeDevice ? "use-after-free"
                  : buffer->type == cudaMemoryTypeDevice                  ? "device-pointer"
                                                                          : "out-of-bounds");
    if (!buffer)
        describeFinding(finding, NULL, "Check the host's own arrays and pointers.",
                        "the program crashes here, in host code");
    else if (buffer->type == cudaMemoryTypeDevice)
        describeFinding(finding, buffer,
                        "Copy the data to a host array with cudaMemcpy, and release device memory "
                        "with cudaFree.",
                        "host code touches device memory, at byte %lld of the buffer",
                        (long long)((const char *)address - buffer->start));
    else
        describeFinding(finding, buffer, "Use a buffer within its size, and before it is freed.",
                        "host code touches byte %lld of a buffer %s",
                        (long long)((const char *)address - buffer->start),
                        buffer->freed ? "that has been freed" : "that is smaller");
    report();
}

static void warnOfLeaks(void)
{
    for (size_t i = 0; emuBufferAt(i); i++) {
        const EmuBuffer *buffer = emuBufferAt(i);
        if (buffer->freed || buffer->image || buffer->isRegistered || buffer->isShared) continue;
        const EmuTrace *allocatedAt = &((const Watch *)buffer->watch)->allocatedAt;
        Finding *finding = countFinding("warning", traceKey(allocatedAt));
        if (!finding) continue;
        describeFinding(finding, NULL,
                        buffer->type == cudaMemoryTypeHost ? "Call cudaFreeHost."
                                                           : "Call cudaFree.",
                        "leak: the %zu bytes allocated here are never freed", buffer->bytes);
        finding->foundAt = *allocatedAt;
    }
}

static void onExit(void)
{
    // A kernel that nobody waited for would have run on a GPU too.
    if (!emuRunningKernel && !emuInHostFunction) {
        emuEnter();
        emuRunThrough(emuEndOf(NULL));
        emuLeave(cudaSuccess);
    }
    if (emuUnflushedLines()) {
        Finding *finding = countFinding("warning", 0);
        describeFinding(finding, NULL, "Call cudaDeviceSynchronize after the launch.",
                        "the program ends without a sync, so the output of %zu printf calls in its "
                        "kernels is lost",
                        emuUnflushedLines());
        finding->foundAt = lastPrinter;
    }
    if (!emuStuckError) warnOfLeaks();
    report();
}

static void onGaveUp(void)
{
    emuRunningKernel = NULL;
    if (checking == CHECK_AND_REPORT) printFindings();
}

static void onTrace(EmuTrace *here) { *here = currentTrace(); }

static void onSignal(int number)
{
    emuRunningKernel = NULL;
    signal(number, SIG_DFL);
    report();
    raise(number);
}

void startChecker(void)
{
    static const EmuObserver observer = {
        .allocated = onAllocated,
        .released = onReleased,
        .copied = onCopied,
        .launched = onLaunched,
        .kernelBegins = onKernelBegins,
        .kernelEnded = onKernelEnded,
        .blockBegins = onBlockBegins,
        .blockResumed = onBlockResumed,
        .blockEnded = onBlockEnded,
        .stackSwitched = onStackSwitched,
        .barrierPassed = onBarrierPassed,
        .gridBarrierPassed = orderGrid,
        .warpMet = onWarpMet,
        .misused = onMisused,
        .refused = onRefused,
        .hostFaulted = onHostFaulted,
        .gaveUp = onGaveUp,
        .trace = onTrace,
    };
    if (emuObserver) return;
    emuObserver = &observer;
    startTracer();
    currentTrace(); // the first call loads a library, which a signal handler could not
    emuCatchFaults();
    atexit(onExit);
    signal(SIGABRT, onSignal);
    signal(SIGINT, onSignal);
    signal(SIGTERM, onSignal);
}
