// Bad addresses and failed assertions, in a kernel and on the host.
#include "runtime.h"

#include <stdio.h>
#include <stdlib.h>

static bool handleKernelFault(const void *address, bool arithmetic)
{
    if (arithmetic) {
        emuWarn("%s divides an integer by zero. A GPU would go on with a meaningless value.",
                emuRunningKernel->name);
        emuKillThread(cudaErrorLaunchFailure);
    }
    if (emuOpenAddress(address)) return true;
    if (emuIsStackOverflow(address))
        emuWarn("a thread of %s ran out of stack. Look for recursion that never ends, or a very "
                "large local array.",
                emuRunningKernel->name);
    emuKillThread(cudaErrorIllegalAddress);
}

bool emuHandleFault(const void *address, bool arithmetic)
{
    if (emuRunningKernel) return handleKernelFault(address, arithmetic);
    EMU_NOTIFY(hostFaulted, (address));
    const EmuBuffer *buffer = emuBufferNear(address);
    if (!buffer) return false;
    fflush(stdout);
    if (buffer->image)
        fprintf(
            stderr,
            "CPU emulator: host code used the device variable '%s'. With a GPU it would get an\n"
            "unrelated copy. Use cudaMemcpyToSymbol and cudaMemcpyFromSymbol.\n",
            buffer->name);
    else
        fputs("CPU emulator: host code touched device memory, or memory that was freed. That "
              "crashes\nwith a GPU too. The checker (--check) names the line.\n",
              stderr);
    return false;
}

void emuAssertFailed(const char *test, const char *file, unsigned line, const char *function)
{
    const EmuKernel *kernel = emuRunningKernel;
    char thread[128] = "";
    if (kernel)
        snprintf(thread, sizeof thread, "block: [%u,%u,%u], thread: [%u,%u,%u] ", blockIdx.x,
                 blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z);
    fprintf(stderr, "%s:%u: %s: %sAssertion `%s` failed.\n", file, line, function, thread, test);
    if (kernel) emuKillThread(cudaErrorAssert);
    abort();
}

void emuTrap(void) { emuKillThread(cudaErrorLaunchFailure); }
