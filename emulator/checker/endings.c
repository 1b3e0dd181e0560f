// Every way in which a kernel or the program can end. None of them may pass for a clean run.
#define _DEFAULT_SOURCE
#include "findings.h"
#include "listeners.h"
#include "shadow.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// After a crash or a signal the report may meet a lock that will never be released.
enum { LONGEST_REPORT_SECONDS = 10 };

static pid_t watchedProcess;
static EmuTrace lastPrinter; // the launch of the last kernel that printed
static size_t linesBeforeKernel;
static _Thread_local EmuTrace badHostIndex;
static atomic_bool reporting;

void noteKernelBegins(void) { linesBeforeKernel = emuUnflushedLines(); }

void noteKernelEnded(const EmuKernel *kernel, cudaError_t outcome)
{
    if (emuUnflushedLines() > linesBeforeKernel) lastPrinter = kernel->launchedAt;
    if (settleBlame(outcome) || !outcome) return;
    Finding *finding = countFindingAt("unfinished", &kernel->launchedAt);
    if (finding)
        describeFinding(finding, NULL, NULL,
                        "%s stopped early (%s), so the rest of the run was not checked",
                        kernel->name, cudaGetErrorString(outcome));
}

// On a signal this is not strictly safe, but the program is ending anyway, and would otherwise take
// its findings with it.
// NOLINTBEGIN(bugprone-signal-handler)

// Returns the exit code that the findings call for, or 0. It runs once, whatever goes wrong in it.
static int report(void)
{
    if (atomic_exchange(&reporting, true)) {
        static const char text[] =
            "The program has wrecked its memory, so the report is cut short.\n";
        (void)!write(STDERR_FILENO, text, sizeof text - 1);
        _Exit(1);
    }
    emuRunningKernel = NULL;
    inFlightCount = 0;
    fflush(NULL);
    int status = finishListeners();
    if (checking == CHECK_AND_REPORT && printFindings() && status == 0) status = 1;
    fflush(NULL);
    return status;
}

static void prepareForTheWorst(void)
{
    emuBackstage = true;
    signal(SIGALRM, SIG_DFL);
    alarm(LONGEST_REPORT_SECONDS);
}

static void dieOf(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

static void onInterrupted(int number)
{
    if (reporting) return;
    if (getpid() != watchedProcess) dieOf(number);
    prepareForTheWorst();
    Finding *finding = countFindingHere("unfinished");
    describeFinding(finding, NULL, NULL,
                    "the program was told to stop while %s was here, so the rest was not checked",
                    emuRunningKernel ? emuRunningKernel->name : "the host");
    report();
    dieOf(number);
}

// A crash that follows an overrun of a host array is most likely its work, and has no sound trace.
static void describeCrash(const char *fix, const char *cause)
{
    Finding *finding = countFindingHere("crash");
    if (!finding) return;
    if (badHostIndex.depth) {
        finding->foundAt = badHostIndex;
        fix = "Keep the index below the size that the array was declared with.";
        cause = "host code uses an index outside its array here, and later the program crashes";
    }
    describeFinding(finding, NULL, fix, "%s", cause);
}

static void onAborted(int number)
{
    if (getpid() != watchedProcess) dieOf(number);
    prepareForTheWorst();
    if (!reporting)
        describeCrash(NULL, "the program aborts here, in host code. A line above may say why: a "
                            "failed assert, an exception, or damage to malloc's memory");
    int status = report();
    if (status) _Exit(status);
    dieOf(number);
}
// NOLINTEND(bugprone-signal-handler)

void noteBadHostIndex(void)
{
    if (!badHostIndex.depth) badHostIndex = currentTrace();
}

static void describeTouch(const EmuBuffer *buffer, const char *address)
{
    bool onDevice = buffer->type == cudaMemoryTypeDevice;
    Finding *finding = countFindingHere(onDevice        ? "device-pointer"
                                        : buffer->freed ? "use-after-free"
                                                        : "out-of-bounds");
    long long offset = address - buffer->start;
    if (finding && onDevice)
        describeFinding(finding, buffer,
                        buffer->image ? "Use cudaMemcpyToSymbol and cudaMemcpyFromSymbol."
                                      : "Copy the data to a host array with cudaMemcpy, and "
                                        "release device memory with cudaFree.",
                        "host code touches device memory, at byte %lld of the buffer", offset);
    else if (finding)
        describeFinding(finding, buffer,
                        buffer->freed
                            ? "Free a buffer after its last use."
                            : "Keep the index within the buffer, whose size counts bytes.",
                        "host code touches byte %lld of a buffer that %s", offset,
                        buffer->freed ? "has been freed" : "is smaller");
}

void reportHostCrash(const void *address, EmuFault fault)
{
    abandonTrace();
    if (getpid() != watchedProcess) return;
    prepareForTheWorst();
    static atomic_bool crashed;
    if (!reporting && !atomic_exchange(&crashed, true)) {
        const EmuBuffer *buffer = fault == EMU_BAD_ADDRESS ? emuBufferNear(address) : NULL;
        EmuCause cause = emuCauseOfHostCrash(address, fault);
        if (buffer)
            describeTouch(buffer, address);
        else
            describeCrash(cause.fix, cause.what);
    }
    int status = report();
    if (status) _Exit(status);
}

void reportGivingUp(const char *why)
{
    emuBackstage = true;
    Finding *finding = countFindingHere("unfinished");
    if (finding && emuRunningKernel) finding->foundAt = emuRunningKernel->launchedAt;
    if (finding) describeFinding(finding, NULL, NULL, "the emulator cannot go on: %s", why);
    emuRunningKernel = NULL;
    if (checking == CHECK_AND_REPORT && !atomic_exchange(&reporting, true)) printFindings();
}

static void warnOfLeaks(void)
{
    for (size_t i = 0; emuBufferAt(i); i++) {
        const EmuBuffer *buffer = emuBufferAt(i);
        if (buffer->freed || buffer->image || buffer->isRegistered || buffer->isShared) continue;
        Finding *finding = countFindingAt("warning", &((const Watch *)buffer->watch)->allocatedAt);
        if (finding)
            describeFinding(finding, NULL,
                            buffer->type == cudaMemoryTypeHost ? "Call cudaFreeHost."
                            : buffer->isArray                  ? "Call cudaFreeArray."
                                                               : "Call cudaFree.",
                            "leak: the %zu bytes allocated here are never freed", buffer->bytes);
    }
}

static void warnOfLostOutput(void)
{
    Finding *finding = emuUnflushedLines() ? countFindingAt("warning", &lastPrinter) : NULL;
    if (finding)
        describeFinding(finding, NULL, "Call cudaDeviceSynchronize after the launch.",
                        "the program ends without a sync, so the output of %zu printf calls in its "
                        "kernels is lost",
                        emuUnflushedLines());
}

static void onExit(void)
{
    if (getpid() != watchedProcess) return;
    if (emuRunningKernel || emuInHostFunction) {
        emuBackstage = true;
        describeFinding(countFindingHere("unfinished"), NULL, NULL,
                        "the program exits here, in the midst of a stream's work");
    } else { // a kernel that nobody waited for would have run on a GPU too
        emuEnter();
        emuRunThrough(emuEndOf(NULL));
        emuLeave(cudaSuccess);
    }
    warnOfLostOutput();
    if (!emuStuckError) warnOfLeaks();
    int status = report();
    if (status) _Exit(status);
}

static void catchUnlessIgnored(int number, void (*handler)(int))
{
    if (signal(number, handler) == SIG_IGN) signal(number, SIG_IGN);
}

void watchForEndings(void)
{
    watchedProcess = getpid();
    saveEnvironment();
    currentTrace(); // the first call loads a library, which a signal handler could not
    emuCatchFaults();
    atexit(onExit);
    signal(SIGABRT, onAborted);
    catchUnlessIgnored(SIGINT, onInterrupted);
    catchUnlessIgnored(SIGTERM, onInterrupted);
    catchUnlessIgnored(SIGHUP, onInterrupted);
}
