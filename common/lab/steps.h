// The table of a lab that improves one kernel step by step, and its records.
#pragma once

#include "../common.h"

// `label` names the row, and the gain is over the first row. Returns `verified`.
static inline bool primerReportStep(const Options *options, const char *label, Record *record,
                                    dim3 block, KernelSpeed speed, bool verified)
{
    static double firstGbps;
    recordSpeed(record, speed);
    recordPrint(record);
    const char *row = "%-24s %6s %8s %7s %6s %8s %6s  %s\n";
    if (!primerSession()->headerPrinted) {
        say("%s elements\n", sizeText(options).text);
        say(row, "step", "block", "ms", "spread", "GB/s", "of peak", "gain", "result");
        primerSession()->headerPrinted = true;
        firstGbps = speed.gbps;
    }
    say(row, label, dimsText(block).text, figureText(speed.ms, 4, "").text,
        figureText(speed.spreadPercent, 1, "%").text, figureText(speed.gbps, 0, "").text,
        figureText(speed.percentOfPeak, 1, "%").text,
        figureText(speed.gbps / firstGbps, 2, "x").text, verdictText(verified));
    return verified;
}

// For a kernel that must move `bytes`. Returns `verified`.
static inline bool reportStep(const Options *options, const char *kernel, dim3 grid, dim3 block,
                              Timing timing, size_t bytes, bool verified)
{
    Record record = launchRecord(options, kernel, grid, block, verified);
    return primerReportStep(options, kernel, &record, block, kernelSpeed(timing, bytes, verified),
                            verified);
}
