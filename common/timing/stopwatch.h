// Like Timer, but on the host's clock: for copies, host loops and whole round trips.
// Labs use it through TIME_ON_HOST.
#pragma once

#include "timer.h"

typedef struct {
    Options *options;
    int started; // runs so far
    double *ms, since;
    Timing *result;
} Stopwatch;

static inline Stopwatch primerStartStopwatch(const Options *options, const char *phase,
                                             Timing *result)
{
    Stopwatch watch = {(Options *)options, 0, NULL, 0, result};
    *result = unmeasuredTiming();
    watch.ms = (double *)hostMalloc((size_t)runsToMake(options) * sizeof(double));
    beginPhase(phase);
    return watch;
}

static inline bool stopwatchNext(Stopwatch *watch)
{
    CHECK(cudaDeviceSynchronize()); // a run ends when the device has finished too
    if (watch->started > 0) watch->ms[watch->started - 1] = millisecondsSince(watch->since);
    if (watch->started == runsToMake(watch->options)) {
        *watch->result = timingOfRuns(watch->options, watch->ms);
        beginPhase(NULL);
        free(watch->ms);
        return false;
    }
    watch->started++;
    watch->since = cpuSecond();
    return true;
}
