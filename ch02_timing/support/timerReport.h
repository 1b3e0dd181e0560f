// The table that sumArraysTimer prints, and its records.
#pragma once

#include "../../common/common.h"

typedef struct {
    double firstLaunchMs, noSyncMs, syncMs;
    Timing events;
} FourTimes;

// Returns `verified`.
static inline bool reportFourTimes(const Options *options, dim3 grid, dim3 block, FourTimes times,
                                   bool verified)
{
    KernelSpeed speed = kernelSpeed(times.events, 3 * options->n * sizeof(float), verified);
    double first = measuredOnly(times.firstLaunchMs, verified);
    double noSync = measuredOnly(times.noSyncMs, verified),
           sync = measuredOnly(times.syncMs, verified);

    Record record = launchRecord(options, "sumArraysOnGPU", grid, block, verified);
    recordSpeed(&record, speed);
    recordNumber(&record, "first_launch_ms", first);
    recordNumber(&record, "no_sync_ms", noSync);
    recordNumber(&record, "sync_ms", sync);
    recordPrint(&record);

    const char *row = "%5s %9s %10s %8s %9s %7s %6s %8s  %s\n";
    if (!primerSession()->headerPrinted) {
        say("sumArraysOnGPU, %zu elements; times in ms\n", options->n);
        say(row, "block", "a. first", "b. no sync", "c. sync", "d. events", "spread", "GB/s",
            "of peak", "result");
        primerSession()->headerPrinted = true;
    }
    say(row, dimsText(block).text, figureText(first, 4, "").text, figureText(noSync, 4, "").text,
        figureText(sync, 4, "").text, figureText(speed.ms, 4, "").text,
        figureText(speed.spreadPercent, 1, "%").text, figureText(speed.gbps, 0, "").text,
        figureText(speed.percentOfPeak, 1, "%").text, verdictText(verified));
    return verified;
}
