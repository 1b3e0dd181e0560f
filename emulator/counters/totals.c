// The listener behind emulator/totals.h.
#include "emulator/totals.h"

#include "trails.h"

static EmuTotals totals;

static void addToTotals(const EmuKernel *kernel, cudaError_t outcome, Site *sites)
{
    (void)kernel, (void)outcome;
    for (const Site *site = sites; site; site = site->nextUsed) {
        if (site->kind == ACCESS_ATOMIC) continue;
        if (site->cost.ways > totals.bankWays) totals.bankWays = site->cost.ways;
        if (site->inShared) continue;
        *(site->kind == ACCESS_READ ? &totals.loadSectors : &totals.storeSectors) +=
            site->cost.trips;
    }
}

void emuResetTotals(void)
{
    totals = (EmuTotals){0};
    if (!seesBranches) startCounting(addToTotals); // else the profiler has the counters
}

EmuTotals emuTotals(void) { return totals; }
