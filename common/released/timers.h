// Timers that leave their result in options.timing, as common.h has always offered them:
//
//     for (Timer timer = timerStart(&options); timerNext(&timer);) kernel<<<grid, block>>>(...);
//     reportTimedLaunch(&options, "kernel", grid, block, bytes, verified);
#pragma once

#include "../records/report.h"
#include "../timing/stopwatch.h"

static inline Timer timerStart(Options *options)
{
    return primerStartTimer(options, &options->timing);
}

static inline Stopwatch stopwatchStart(Options *options, const char *phase)
{
    return primerStartStopwatch(options, phase, &options->timing);
}

static inline bool reportTimedLaunch(const Options *options, const char *kernel, dim3 grid,
                                     dim3 block, size_t bytes, bool verified)
{
    return primerReportSpeed(options, kernel, grid, block,
                             kernelSpeed(options->timing, bytes, verified), verified);
}
