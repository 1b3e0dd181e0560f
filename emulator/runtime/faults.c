// Bad addresses and failed assertions, in a kernel and on the host.
#include "runtime.h"

#include <stdio.h>
#include <stdlib.h>

void emuKillThread(cudaError_t error)
{
    emuStuckError = error;
    emuAbandonWork();
}

void emuHandleFault(const void *address, bool arithmetic)
{
    if (emuRunningKernel && arithmetic) {
        fprintf(stderr,
                "CPU emulator: %s divides an integer by zero. A GPU would go on with a meaningless "
                "value.\n",
                emuRunningKernel->name);
        emuKillThread(cudaErrorLaunchFailure);
    }
    if (emuRunningKernel) emuKillThread(cudaErrorIllegalAddress);
    if (emuObserver) emuObserver->hostFaulted(address);
    if (!emuBufferNear(address)) return;
    fflush(stdout);
    fputs("CPU emulator: host code touched device memory, or memory that was freed. That crashes\n"
          "with a GPU too. The checker (--check) names the line.\n",
          stderr);
}

void emuAssertFailed(const char *test, const char *file, unsigned line, const char *function)
{
    const EmuKernel *kernel = emuRunningKernel;
    fprintf(stderr, "%s:%u: %s: ", file, line, function);
    if (kernel)
        fprintf(stderr, "block: [%u,%u,%u], thread: [%u,%u,%u] ", blockIdx.x, blockIdx.y,
                blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z);
    fprintf(stderr, "Assertion `%s` failed.\n", test);
    if (kernel) emuKillThread(cudaErrorAssert);
    abort();
}
