// The table that sumArraysTimer prints, and its records.
#pragma once

#include "../../common/lab.h"

typedef struct {
    double noSyncMs, syncMs;
} HostTimes;

// Only the first block has a `firstMs`; for the others it is NaN. Returns `verified`.
static inline bool reportTimes(const Options *options, dim3 grid, dim3 block, double firstMs,
                               HostTimes onHost, Timing events, bool verified)
{
    beginPhase(NULL);
    KernelSpeed speed = kernelSpeed(events, 3 * options->n * sizeof(float), verified);
    double first = measuredOnly(firstMs, verified);
    double noSync = measuredOnly(onHost.noSyncMs, verified);
    double sync = measuredOnly(onHost.syncMs, verified);

    Record record = launchRecord(options, "sumArraysOnGPU", grid, block, verified);
    recordSpeed(&record, speed);
    recordNumber(&record, "first_launch_ms", first);
    recordNumber(&record, "no_sync_ms", noSync);
    recordNumber(&record, "sync_ms", sync);
    recordPrint(&record);

    const char *row = "%5s %10s %8s %9s %7s %6s %8s  %s\n";
    if (!primerSession()->headerPrinted) {
        say("sumArraysOnGPU, %zu elements; times in ms\n", options->n);
        say("a. the program's first launch, with a sync and block %u: %s\n", block.x,
            figureText(first, 4, "").text);
        say(row, "block", "b. no sync", "c. sync", "d. events", "spread", "GB/s", "of peak",
            "result");
        primerSession()->headerPrinted = true;
    }
    say(row, dimsText(block).text, figureText(noSync, 4, "").text, figureText(sync, 4, "").text,
        figureText(speed.ms, 4, "").text, figureText(speed.spreadPercent, 1, "%").text,
        figureText(speed.gbps, 0, "").text, figureText(speed.percentOfPeak, 1, "%").text,
        verdictText(verified));
    return verified;
}
