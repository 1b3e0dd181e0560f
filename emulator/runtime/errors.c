// The last error, the error that sticks, and the words for them.
#include "runtime.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

cudaError_t emuStuckError;
const EmuObserver *emuObserver;
static _Thread_local cudaError_t lastError;

cudaError_t emuEnter(void)
{
    emuLock();
    emuCatchFaults();
    return emuStuckError;
}

cudaError_t emuLeave(cudaError_t error)
{
    emuUnlock();
    if (error != cudaSuccess && error != cudaErrorNotReady) lastError = error;
    return error;
}

cudaError_t cudaPeekAtLastError(void) { return lastError; }

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = lastError;
    lastError = cudaSuccess;
    return error;
}

#define ERROR_ROW(name, code, text) {name, #name, text},
static const struct {
    cudaError_t error;
    const char *name, *text;
} ERRORS[] = {EMU_ERRORS(ERROR_ROW)};

static const char *describe(cudaError_t error, bool byName)
{
    for (size_t i = 0; i < sizeof ERRORS / sizeof *ERRORS; i++)
        if (ERRORS[i].error == error) return byName ? ERRORS[i].name : ERRORS[i].text;
    return "unrecognized error code";
}

const char *cudaGetErrorName(cudaError_t error) { return describe(error, true); }

const char *cudaGetErrorString(cudaError_t error) { return describe(error, false); }

void emuMisuse(const char *kind, const EmuBuffer *buffer, const char *fix, const char *format, ...)
{
    if (!emuObserver) return;
    char what[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    emuObserver->misused(kind, buffer, what, fix);
}

void emuFatal(const char *format, ...)
{
    fflush(stdout);
    fputs("CPU emulator: ", stderr);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _Exit(3); // the lock may be held, and a destructor may call CUDA
}

void *emuNew(size_t bytes)
{
    void *memory = calloc(bytes ? bytes : 1, 1);
    if (!memory) emuFatal("out of host memory: %llu bytes needed", (unsigned long long)bytes);
    return memory;
}
