// Like Timer, but on the host's clock: for copies, host loops and whole round trips.
//
//     for (Stopwatch watch = stopwatchStart(&options, "copy in"); stopwatchNext(&watch);) ...
#pragma once

#include "timer.h"

typedef struct {
    Options *options;
    int started; // runs so far
    double *ms, since;
} Stopwatch;

static inline Stopwatch stopwatchStart(Options *options, const char *phase)
{
    Stopwatch watch = {options, 0, NULL, 0};
    watch.ms = (double *)hostMalloc((size_t)runsToMake(options) * sizeof(double));
    beginPhase(phase);
    return watch;
}

static inline bool stopwatchNext(Stopwatch *watch)
{
    CHECK(cudaDeviceSynchronize()); // a run ends when the device has finished too
    if (watch->started > 0) watch->ms[watch->started - 1] = millisecondsSince(watch->since);
    if (watch->started == runsToMake(watch->options)) {
        watch->options->timing = timingOfRuns(watch->options, watch->ms);
        beginPhase(NULL);
        free(watch->ms);
        return false;
    }
    watch->started++;
    watch->since = cpuSecond();
    return true;
}
