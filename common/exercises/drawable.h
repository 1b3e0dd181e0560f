// Lets exercise.sh suggest a map only where there is something to draw: a judged run leaves the
// file nothing-to-draw behind if no kernel touched a buffer in its last case.
#pragma once

#if defined(CUDA_EMULATOR_CHECK) && defined(PRIMER_VERDICT_FILE)
#include "emulator/totals.h"

#include <stdio.h>

static inline void primerFoundDrawable(void) { remove("nothing-to-draw"); }

// Before each case.
static inline void primerAwaitDrawable(void)
{
    FILE *marker = fopen("nothing-to-draw", "w");
    if (marker) fclose(marker);
    emuCallAtFirstAccess(primerFoundDrawable);
}
#else
static inline void primerAwaitDrawable(void) {}
#endif
