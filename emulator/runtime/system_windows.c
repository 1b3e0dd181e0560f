// Windows, through MinGW-w64.
#include "system.h"

#include <windows.h>

char *emuReservePages(size_t bytes)
{
    return VirtualAlloc(NULL, bytes, MEM_RESERVE, PAGE_NOACCESS);
}

void emuReleasePages(char *start, size_t bytes)
{
    (void)bytes;
    VirtualFree(start, 0, MEM_RELEASE);
}

bool emuCommitPages(char *start, size_t bytes)
{
    return VirtualAlloc(start, bytes, MEM_COMMIT, PAGE_READWRITE) != NULL;
}

void emuDecommitPages(char *start, size_t bytes) { VirtualFree(start, bytes, MEM_DECOMMIT); }

void emuSetPagesAccessible(char *start, size_t bytes, bool accessible)
{
    DWORD before;
    VirtualProtect(start, bytes, accessible ? PAGE_READWRITE : PAGE_NOACCESS, &before);
}

size_t emuPhysicalMemory(void)
{
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    return GlobalMemoryStatusEx(&status) ? (size_t)status.ullTotalPhys : 0;
}

double emuSeconds(void)
{
    LARGE_INTEGER ticks, ticksPerSecond;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticksPerSecond);
    return (double)ticks.QuadPart / (double)ticksPerSecond.QuadPart;
}

static SRWLOCK lock = SRWLOCK_INIT;

void emuLock(void) { AcquireSRWLockExclusive(&lock); }

void emuUnlock(void) { ReleaseSRWLockExclusive(&lock); }

static LONG CALLBACK onFault(EXCEPTION_POINTERS *exception)
{
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    if (record->ExceptionCode == EXCEPTION_ACCESS_VIOLATION)
        emuHandleFault((const void *)record->ExceptionInformation[1], false);
    if (record->ExceptionCode == EXCEPTION_INT_DIVIDE_BY_ZERO) emuHandleFault(NULL, true);
    return EXCEPTION_CONTINUE_SEARCH;
}

void emuCatchFaults(void)
{
    static void *handler;
    if (!handler) handler = AddVectoredExceptionHandler(1, onFault);
}

// The compiler's own jump: the C library's would try to unwind through the exception dispatcher.
static void *escape[5];

bool emuTryWork(void (*work)(void *), void *context)
{
    if (__builtin_setjmp(escape)) return false;
    work(context);
    return true;
}

void emuAbandonWork(void) { __builtin_longjmp(escape, 1); }
