// A GPU has its own copy of each function, so it cannot call an address that the host took. Such an
// address is swapped for a trap's on its way to the device, since only to call it is a fault.
#include "diagnostics.h"
#include "fragments.h"
#include "hostObjects.h"

#include <string.h>

enum { TRAPS = 8, MOST_FETCHED = 256, MOST_SEARCHED_BYTES = 4096 };

static const void *trapped[TRAPS], *fetched[MOST_FETCHED];
static int trappedCount, fetchedCount;

static _Noreturn void reportCall(void *caller)
{
    emuInRuntime = true;
    Diagnostic *diagnostic = countDiagnostic("host-pointer", (uintptr_t)caller);
    if (diagnostic)
        describeDiagnostic(diagnostic, NULL,
                           "Take the address on the device: keep it in a __device__ variable, and "
                           "fetch that with cudaMemcpyFromSymbol.",
                           "%s calls a function through an address that the host took",
                           runningThreadFragment().text);
    stopThreadFor(cudaErrorLaunchFailure);
}

// Each has an address of its own, so that a copy back to the host can undo the swap.
#define TRAP(number)                             \
    static void trap##number(void)               \
    {                                            \
        __asm__ volatile("" : : "r"(number));    \
        reportCall(__builtin_return_address(0)); \
    }
// clang-format off
TRAP(0) TRAP(1) TRAP(2) TRAP(3) TRAP(4) TRAP(5) TRAP(6) TRAP(7)
static void (*const traps[TRAPS])(void) = {trap0, trap1, trap2, trap3, trap4, trap5, trap6, trap7};
// clang-format on

static const void *wordAt(const char *bytes)
{
    const void *word;
    memcpy((void *)&word, bytes, sizeof word);
    return word;
}

static int indexIn(const void *const *list, int count, const void *function)
{
    int index = 0;
    while (index < count && list[index] != function) index++;
    return index;
}

// A kernel may have left it in memory that the host reads with no copy.
static bool liesInMappedMemory(const void *function)
{
    for (size_t i = 0; emuBufferAt(i); i++) {
        const EmuBuffer *buffer = emuBufferAt(i);
        if (buffer->type == cudaMemoryTypeDevice || buffer->freed || buffer->isShared) continue;
        for (size_t at = 0; at + sizeof function <= buffer->bytes && at < MOST_SEARCHED_BYTES;
             at += sizeof function)
            if (wordAt(buffer->start + at) == function) return true;
    }
    return false;
}

void trapHostFunctions(char *bytes, size_t count)
{
    for (size_t at = 0; at + sizeof(void *) <= count && at < MOST_SEARCHED_BYTES;
         at += sizeof(void *)) {
        const void *function = wordAt(bytes + at);
        if (!isFunction(function) || fetchedCount == MOST_FETCHED ||
            indexIn(fetched, fetchedCount, function) < fetchedCount || liesInMappedMemory(function))
            continue;
        int index = indexIn(trapped, trappedCount, function);
        if (index == TRAPS) continue;
        trappedCount += index == trappedCount;
        trapped[index] = function;
        memcpy(bytes + at, (const void *)&traps[index], sizeof *traps);
    }
}

void noteFetchedFunctions(char *bytes, size_t count)
{
    for (size_t at = 0; at + sizeof(void *) <= count && at < MOST_SEARCHED_BYTES;
         at += sizeof(void *)) {
        const void *function = wordAt(bytes + at);
        int index = 0;
        while (index < trappedCount && (uintptr_t)traps[index] != (uintptr_t)function) index++;
        if (index < trappedCount)
            memcpy(bytes + at, (const void *)&trapped[index], sizeof function);
        else if (isFunction(function) && fetchedCount < MOST_FETCHED &&
                 indexIn(fetched, fetchedCount, function) == fetchedCount)
            fetched[fetchedCount++] = function;
    }
}
