// Large host arrays.
#pragma once

#include "../basics/parallel.h"
#include "../basics/session.h"
#include "../basics/text.h"
#include "freeMemory.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

static inline void requireMemory(const char *kind, double needed, double available)
{
    if (needed > available)
        failWith(
            EXIT_CUDA_ERROR,
            "not enough %s memory: %.0f bytes needed (%s), %.0f free (%s). Try a smaller size.",
            kind, needed, bytesText(needed).text, available, bytesText(available).text);
}

// malloc that never returns NULL; release the memory with free. The system hands out a page when
// it is first touched, which would otherwise land, on one core, inside whatever is timed next.
static inline void *hostMalloc(size_t bytes)
{
    char *memory = (char *)malloc(bytes ? bytes : 1);
    if (!memory)
        failWith(EXIT_CUDA_ERROR, "not enough host memory: %zu bytes needed, %.0f free", bytes,
                 hostFreeBytes());
#ifdef MADV_HUGEPAGE
    // Huge pages mean one fault for 2 MiB, not for 4 KiB. The system is free to say no.
    size_t hugePage = (size_t)2 << 20, lead = hugePage - (uintptr_t)memory % hugePage;
    if (bytes > 2 * hugePage) madvise(memory + lead, bytes - lead, MADV_HUGEPAGE);
#endif
    PARALLEL_FOR(bytes)
    for (int64_t at = 0; at < (int64_t)bytes; at += 4096) memory[at] = 0;
    return memory;
}
