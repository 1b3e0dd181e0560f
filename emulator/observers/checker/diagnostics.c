#include "diagnostics.h"

#include "localArrays.h"
#include "shadow.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Diagnostic diagnosticList[MOST_DIAGNOSTICS + 1]; // the last takes the overflow
int diagnosticCount;
uint64_t unlistedFaults;

static Diagnostic *latest = diagnosticList, *blamed;
static cudaError_t blamedFor;

bool isFault(const char *kind) { return strcmp(kind, "warning") != 0; }

static Diagnostic *lookUp(const char *kind, uintptr_t key)
{
    for (Diagnostic *diagnostic = diagnosticList; diagnostic <= diagnosticList + diagnosticCount;
         diagnostic++)
        if (diagnostic->key == key && diagnostic->kind && strcmp(diagnostic->kind, kind) == 0)
            return diagnostic;
    return NULL;
}

Diagnostic *countDiagnostic(const char *kind, uintptr_t key)
{
    faultCount += isFault(kind);
    latest = lookUp(kind, key);
    RAISE(faultMet, (latest ? (int)(latest - diagnosticList) : diagnosticCount, !isFault(kind)));
    if (latest) {
        latest->count++;
        return NULL;
    }
    latest = &diagnosticList[diagnosticCount];
    if (diagnosticCount < MOST_DIAGNOSTICS)
        diagnosticCount++;
    else
        unlistedFaults += isFault(kind);
    *latest = (Diagnostic){.kind = kind, .key = key, .count = 1, .foundAt = currentBacktrace()};
    return latest;
}

Diagnostic *countDiagnosticAt(const char *kind, const EmuBacktrace *backtrace)
{
    Diagnostic *diagnostic = countDiagnostic(kind, backtraceKey(backtrace));
    if (diagnostic) diagnostic->foundAt = *backtrace;
    return diagnostic;
}

Diagnostic *countDiagnosticHere(const char *kind)
{
    EmuBacktrace here = currentBacktrace();
    return countDiagnosticAt(kind, &here);
}

void describeDiagnostic(Diagnostic *diagnostic, const EmuBuffer *buffer, const char *fix,
                        const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(diagnostic->what, sizeof diagnostic->what, format, arguments);
    va_end(arguments);
    diagnostic->fix = fix;
    if (!buffer) return;
    const EmuKernel *kernel = emuRunningKernel;
    bool byLaunch = buffer->isDynamic && kernel;
    diagnostic->allocatedAt = byLaunch ? kernel->launchedAt : shadowStateOf(buffer)->allocatedAt;
    snprintf(diagnostic->buffer, sizeof diagnostic->buffer, "The buffer has %zu bytes, and was %s",
             buffer->bytes,
             byLaunch                            ? "sized by the launch"
             : buffer->image || buffer->isShared ? "declared"
                                                 : "allocated");
}

void withdrawDiagnostic(const char *kind, uintptr_t key)
{
    Diagnostic *diagnostic = lookUp(kind, key);
    if (diagnostic) diagnostic->isWithdrawn = true;
}

void blameLatestDiagnostic(cudaError_t error)
{
    blamed = latest;
    blamedFor = error;
}

void stopThreadFor(cudaError_t error)
{
    blameLatestDiagnostic(error);
    forgetThreadsArrays();
    emuKillThread(error);
}

bool settleBlame(cudaError_t outcome)
{
    bool explained = blamed && blamedFor == outcome;
    if (explained) blamed->stoppedKernel = true;
    blamed = NULL;
    return explained;
}
