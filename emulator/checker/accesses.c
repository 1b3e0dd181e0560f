// Judges one access of a kernel.
#define _GNU_SOURCE
#include "history.h"
#include "listeners.h"

#ifndef __APPLE__
#include <link.h>
#endif

const char *kernelStackTop;
uintptr_t threadLocalsStart, threadLocalsBytes;

#ifdef __APPLE__
// They share one small allocation, whose bounds the system does not tell.
void findThreadLocals(void)
{
    threadLocalsBytes = 128 << 10;
    threadLocalsStart = (uintptr_t)&threadIdx - threadLocalsBytes / 2;
}
#else
static int readProgramHeaders(struct dl_phdr_info *module, size_t size, void *unused)
{
    (void)size, (void)unused;
    threadLocalsStart = (uintptr_t)module->dlpi_tls_data;
    threadLocalsBytes = 0;
    for (int i = 0; i < module->dlpi_phnum; i++)
        if (module->dlpi_phdr[i].p_type == PT_TLS) threadLocalsBytes = module->dlpi_phdr[i].p_memsz;
    return (uintptr_t)&threadIdx - threadLocalsStart < threadLocalsBytes;
}

void findThreadLocals(void) { dl_iterate_phdr(readProgramHeaders, NULL); }
#endif

void checkKernelAccess(const Access *access)
{
    const EmuBuffer *buffer = emuBufferNear(access->address);
    if (!buffer) {
        checkAccessOutsideBuffers(access);
        return;
    }
    emuOpenBuffer(buffer);
    bool inside = emuBufferHolds(buffer, access->address, access->bytes);
    Verdict verdict = {0};
    if (inside && checking != IGNORE_HISTORY) verdict = shadowAccess(buffer, access);
    bool races = verdict.rival.serial && !verdict.reliesOnStep;
    if (!buffer->freed) TELL_LISTENERS(accessed, (buffer, access, races))
    if (!inside) checkStrayAccess(buffer, access);
    if (verdict.unwritten) reportUnwritten(buffer, access);
    if (verdict.rival.serial) reportRace(buffer, access, &verdict);
}
