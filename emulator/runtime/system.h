// All that the runtime asks of the operating system: system_posix.c and system_windows.c.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Addresses that nothing else will be given. NULL on failure.
char *emuReservePages(size_t bytes);
void emuReleasePages(char *start, size_t bytes);

// Puts zeroed memory behind reserved addresses, and takes it away again.
bool emuCommitPages(char *start, size_t bytes);
void emuDecommitPages(char *start, size_t bytes);

void emuSetPagesAccessible(char *start, size_t bytes, bool accessible);

size_t emuPhysicalMemory(void);
double emuSeconds(void);

// One lock guards the whole runtime.
void emuLock(void);
void emuUnlock(void);

// From now on a bad address or a division by zero calls emuHandleFault, and crashes if it returns.
void emuCatchFaults(void);
void emuHandleFault(const void *address, bool arithmetic);

// Calls work(context); false if emuAbandonWork cut it short. That may be called during a fault.
bool emuTryWork(void (*work)(void *), void *context);
_Noreturn void emuAbandonWork(void);
