// The table that compareLayouts prints, and its records.
#pragma once

#include "layoutReasons.h"

static inline double rankedMs(const Trial *trial)
{
    return fmin(measuredOnly(trial->timing.medianMs, trial->verified), INFINITY);
}

// Fastest first. Trials without a time keep their order, at the end.
static inline void sortTrials(Trials *trials)
{
    for (int i = 1; i < trials->count; i++) {
        Trial moving = trials->at[i];
        int to = i;
        for (; to > 0 && rankedMs(&trials->at[to - 1]) > rankedMs(&moving); to--)
            trials->at[to] = trials->at[to - 1];
        trials->at[to] = moving;
    }
}

// A trial shares the rank of the fastest one in its group, if it is within noise of that one.
static inline void rankTrials(const Trials *trials, double *ranks)
{
    for (int i = 0, leader = 0; i < trials->count; i++) {
        if (!withinNoise(trials->at[leader].timing, trials->at[i].timing)) leader = i;
        ranks[i] = isfinite(rankedMs(&trials->at[i])) ? (double)leader + 1 : NAN;
    }
}

static inline void sayTrial(const Trial *trial, const char *rank, KernelSpeed speed,
                            double bestGbps, double occupancy, const char *reason)
{
    const char *name = LAYOUTS[trial->layout].name;
    if (!timesAreReal())
        say("%-6s %7s %12s %9.0f%%  %-9s %s\n", name, dimsText(trial->block).text,
            dimsText(trial->grid).text, occupancy, verdictText(trial->verified), reason);
    else
        say("%-4s %-5s %6s %7s %6s %5s %4s %4.0f%% %-14s %s\n", rank, name,
            dimsText(trial->block).text, figureText(speed.ms, 3, "").text,
            figureText(speed.spreadPercent, 1, "%").text, figureText(speed.gbps, 0, "").text,
            figureText(speed.percentOfPeak, 0, "%").text, occupancy,
            trial->verified ? barText(speed.gbps, bestGbps, 14).text : "WRONG", reason);
}

static inline void sayLegend(const bool *reasonUsed, int verified, int count)
{
    say("\n%d of %d verified. %s\n", verified, count,
        timesAreReal() ? "= marks a tie within noise; occ. is occupancy."
        : ON_EMULATOR  ? "Occupancy and reasons are for a nominal GPU of 40 SMs."
                       : "");
    for (int i = 0; i < REASON_COUNT; i++)
        if (reasonUsed[i]) say("  %-16s %s\n", REASONS[i].label, REASONS[i].meaning);
}

// Returns whether every trial was verified.
static inline bool reportTrials(Trials *trials, const Options *options)
{
    double ranks[COUNT_OF(trials->at)];
    sortTrials(trials);
    rankTrials(trials, ranks);
    size_t bytes = 3 * options->n * sizeof(float);
    double bestGbps = kernelSpeed(trials->at[0].timing, bytes, trials->at[0].verified).gbps;
    say("%s elements\n%s\n", sizeText(options).text,
        timesAreReal() ? "rank layout block      ms spread  GB/s peak  occ. speed          reason"
                       : "layout   block         grid  occupancy  result    reason");

    bool reasonUsed[REASON_COUNT] = {false};
    int verified = 0;
    for (int i = 0; i < trials->count; i++) {
        const Trial *trial = &trials->at[i];
        KernelSpeed speed = kernelSpeed(trial->timing, bytes, trial->verified);
        int reason = reasonFor(trial, options);
        double occupancy = occupancyPercent(trial, options);
        bool tied = (i > 0 && ranks[i] == ranks[i - 1]) ||
                    (i + 1 < trials->count && ranks[i] == ranks[i + 1]);
        reasonUsed[reason] = true;
        verified += trial->verified;
        sayTrial(trial, figureText(ranks[i], 0, tied ? "=" : "").text, speed, bestGbps, occupancy,
                 REASONS[reason].label);

        Record record = launchRecord(options, LAYOUTS[trial->layout].kernelName, trial->grid,
                                     trial->block, trial->verified);
        recordSpeed(&record, speed);
        recordText(&record, "layout", LAYOUTS[trial->layout].name);
        recordNumber(&record, "rank", ranks[i]);
        recordNumber(&record, "occupancy_percent", occupancy);
        recordText(&record, "reason", REASONS[reason].label);
        recordPrint(&record);
    }
    sayLegend(reasonUsed, verified, trials->count);
    return verified == trials->count;
}
