// Time a kernel honestly.
//
// launch() starts a kernel and returns at once. Return the milliseconds that one such kernel
// takes. Leave out the first launch, which also pays for setting up.
#include "common.h"

double timeKernel(void (*launch)(void))
{
    // TODO: two things are wrong with this.
    double start = cpuSecond();
    launch();
    return 1e3 * (cpuSecond() - start);
}

#include "checks/07_honestTiming.h"
