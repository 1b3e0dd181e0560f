// Linux and macOS.
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include "system.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

char *emuReservePages(size_t bytes)
{
    void *start = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

void emuReleasePages(char *start, size_t bytes) { munmap(start, bytes); }

bool emuCommitPages(char *start, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    madvise(start, bytes, MADV_HUGEPAGE); // changing the protection costs by the page
#endif
    return mprotect(start, bytes, PROT_READ | PROT_WRITE) == 0;
}

void emuDecommitPages(char *start, size_t bytes)
{
    if (mmap(start, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANON | MAP_FIXED, -1, 0) == MAP_FAILED)
        mprotect(start, bytes, PROT_NONE);
}

void emuSetPagesAccessible(char *start, size_t bytes, bool accessible)
{
    mprotect(start, bytes, accessible ? PROT_READ | PROT_WRITE : PROT_NONE);
}

size_t emuPhysicalMemory(void)
{
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

double emuSeconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void emuLock(void) { pthread_mutex_lock(&lock); }

void emuUnlock(void) { pthread_mutex_unlock(&lock); }

static const int FAULT_SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE};
static struct sigaction earlierActions[3];

static void onFault(int number, siginfo_t *info, void *context)
{
    (void)context;
    emuHandleFault(info->si_addr, number == SIGFPE);
    // The instruction runs again, and meets the handler that was there before.
    for (int i = 0; i < 3; i++) sigaction(FAULT_SIGNALS[i], &earlierActions[i], NULL);
}

void emuCatchFaults(void)
{
    static bool catching;
    if (catching) return;
    catching = true;
    // SA_NODEFER leaves the signal unblocked when the handler jumps out.
    struct sigaction action = {.sa_sigaction = onFault, .sa_flags = SA_SIGINFO | SA_NODEFER};
    for (int i = 0; i < 3; i++) sigaction(FAULT_SIGNALS[i], &action, &earlierActions[i]);
}

static sigjmp_buf escape;

bool emuTryWork(void (*work)(void *), void *context)
{
    if (sigsetjmp(escape, 0)) return false;
    work(context);
    return true;
}

void emuAbandonWork(void) { siglongjmp(escape, 1); }
