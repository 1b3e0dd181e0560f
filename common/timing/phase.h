// Names the phases of a program on a profiler's timeline. Without NVTX it does nothing.
#pragma once

#include "../basics/system.h"

#if defined(__has_include) && !defined(CUDA_EMULATOR) && !defined(PRIMER_NO_NVTX)
#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#define PRIMER_HAS_NVTX
#endif
#endif

// Ends the phase before, if there is one. NULL starts none.
static inline void beginPhase(const char *name)
{
#ifdef PRIMER_HAS_NVTX
    static bool open = false;
    if (open) nvtxRangePop();
    if (name) nvtxRangePushA(name);
    open = name != NULL;
#else
    (void)name;
#endif
}
