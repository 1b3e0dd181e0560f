// Crashes and failed assertions, in a kernel and on the host.
#include "../runtime.h"

#include <stdio.h>
#include <stdlib.h>

// Before main, whose own arrays may be too large for the stack.
__attribute__((constructor)) static void catchFaultsFromTheStart(void) { emuCatchFaults(); }

// Tells an observer what the running thread has done, and ends it.
static _Noreturn void stopThread(const char *kind, cudaError_t error, EmuLocation location,
                                 const char *deed, const char *fix)
{
    EmuDiagnostic diagnostic = {.kind = kind,
                                .fix = fix,
                                .location = location,
                                .hasThreadSubject = true,
                                .stopsWith = error};
    emuReport(diagnostic, "%s", deed);
    emuKillThread(error);
}

static bool handleKernelFault(const void *address, EmuFault fault)
{
    const char *name = emuRunningKernel->name;
    EmuLocation here = {NULL, 0};
    if (fault == EMU_BAD_DIVISION) {
        if (!emuNeeds.reportsDiagnostics)
            emuWarn("%s divides an integer by zero. A GPU would go on with a meaningless value.",
                    name);
        stopThread("arithmetic", cudaErrorLaunchFailure, here,
                   "divides an integer by 0, or the lowest integer by -1",
                   "Test the divisor first.");
    }
    if (fault == EMU_BAD_INSTRUCTION)
        stopThread("crash", cudaErrorLaunchFailure, here,
                   "reaches a point from which it cannot go on",
                   "Check that each function with a result returns one on every path.");
    if (emuOpenAddress(address)) return true;
    if (!emuIsStackOverflow(address, fault))
        stopThread("crash", cudaErrorIllegalAddress, here, "follows a pointer that leads nowhere",
                   NULL);
    static const char fix[] = "Look for recursion that never ends, or a very large local array.";
    if (!emuNeeds.reportsDiagnostics) emuWarn("a thread of %s ran out of stack. %s", name, fix);
    stopThread("crash", cudaErrorIllegalAddress, here, "runs out of stack", fix);
}

EmuCause emuCauseOfHostCrash(const void *address, EmuFault fault)
{
    if (fault == EMU_FULL_STACK)
        return (EmuCause){"host code runs out of stack",
                          "Take a large array from malloc, not as a local variable, and look for "
                          "recursion that never ends."};
    if (fault == EMU_BAD_DIVISION)
        return (EmuCause){"host code divides an integer by zero", "Test the divisor first."};
    if (fault == EMU_BAD_INSTRUCTION)
        return (EmuCause){"host code reaches a point from which it cannot go on",
                          "Check that each function with a result returns one on every path."};
    if ((uintptr_t)address < 1 << 20)
        return (EmuCause){"host code follows a pointer that is NULL, or was never set",
                          "Give each pointer memory before it is used, and check that the "
                          "allocation succeeded."};
    return (EmuCause){"host code touches memory that is not its own",
                      "Check the indexes of the host's arrays, and that malloc was given bytes."};
}

bool emuHandleFault(const void *address, EmuFault fault)
{
    if (emuRunningKernel) return handleKernelFault(address, fault);
    EMU_NOTIFY(hostFaulted, (address, fault));
    const EmuBuffer *buffer = fault == EMU_BAD_ADDRESS ? emuBufferNear(address) : NULL;
    EmuCause cause = emuCauseOfHostCrash(address, fault);
    fflush(stdout);
    if (!buffer)
        fprintf(stderr,
                "CPU emulator: %s. That crashes with a GPU too.\n%s\nThe checker (--check) names "
                "the line.\n",
                cause.what, cause.fix);
    else if (buffer->image)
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
    if (!kernel) abort();
    char deed[320];
    snprintf(deed, sizeof deed, "finds that assert(%.256s) fails", test);
    stopThread("assert", cudaErrorAssert, (EmuLocation){file, (int)line}, deed, NULL);
}

void emuTrap(void)
{
    stopThread("crash", cudaErrorLaunchFailure, (EmuLocation){NULL, 0}, "calls __trap()", NULL);
}

// Only the addresses in buffers are those that a GPU would have.
void emuNoteOddCast(const volatile void *address, EmuElements target, bool isFollowed)
{
    if (!emuRunningKernel || !(emuIsSharedAddress(address) || emuBufferNear(address))) return;
    EMU_NOTIFY(oddlyCast, (address, target));
    if (emuNeeds.reportsDiagnostics) return;
    if (isFollowed) emuKillThread(cudaErrorMisalignedAddress);
    emuWarn(
        "%s casts an address that is no multiple of %u to a type that needs one. A GPU stops with "
        "cudaErrorMisalignedAddress where it is used.",
        emuRunningKernel->name, target.alignment);
}
