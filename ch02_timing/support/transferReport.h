// The bars and the table that transferTime prints, and its records.
#pragma once

#include "../../common/lab.h"

enum { TRIP_BLOCK = 256, MOST_SIZES = 32 };

typedef struct {
    Timing copyIn, kernel, copyOut;
    bool verified;
} Trip;

// The GPU against the CPU, at one size.
typedef struct {
    size_t n;
    Trip pageable, pinned;
    Timing oneCore, allCores;
} Contest;

static inline double tripMs(Trip trip)
{
    return measuredOnly(trip.copyIn.medianMs + trip.kernel.medianMs + trip.copyOut.medianMs,
                        trip.verified);
}

static inline void recordTrip(const Options *options, const Contest *contest, const char *method,
                              Trip trip, double pinMs)
{
    Options sized = *options;
    sized.n = contest->n;
    Record record = launchRecord(&sized, "sumArraysOnGPU", dim3(blocksFor(contest->n, TRIP_BLOCK)),
                                 dim3(TRIP_BLOCK), trip.verified);
    recordSpeed(&record, kernelSpeed(trip.kernel, 3 * contest->n * sizeof(float), trip.verified));
    recordText(&record, "method", method);
    recordNumber(&record, "copy_in_ms", measuredOnly(trip.copyIn.medianMs, trip.verified));
    recordNumber(&record, "copy_out_ms", measuredOnly(trip.copyOut.medianMs, trip.verified));
    recordNumber(&record, "total_ms", tripMs(trip));
    recordNumber(&record, "pin_ms", measuredOnly(pinMs, trip.verified));
    recordNumber(&record, "cpu_one_core_ms", contest->oneCore.medianMs);
    recordNumber(&record, "cpu_ms", contest->allCores.medianMs);
    recordCount(&record, "cpu_threads", hostThreads());
    recordPrint(&record);
}

static inline void sayBar(const char *group, const char *label, double ms, double longest)
{
    say("%-9s %-10s %9s ms %s\n", group, label, figureText(ms, 3, "").text,
        barText(ms, longest, 44).text);
}

static inline void sayTrip(const char *method, Trip trip, double longest)
{
    sayBar(method, "copy in", measuredOnly(trip.copyIn.medianMs, trip.verified), longest);
    sayBar("", "kernel", measuredOnly(trip.kernel.medianMs, trip.verified), longest);
    sayBar("", "copy out", measuredOnly(trip.copyOut.medianMs, trip.verified), longest);
}

static inline void sayBreakdown(const Contest *contest, double pinMs)
{
    double longest =
        fmax(fmax(contest->pageable.copyIn.medianMs, contest->pageable.copyOut.medianMs),
             contest->oneCore.medianMs);
    say("%zu elements\n", contest->n);
    sayTrip("pageable", contest->pageable, longest);
    sayTrip("pinned", contest->pinned, longest);
    sayBar("CPU loop", "1 thread", contest->oneCore.medianMs, longest);
    sayBar("", shortText("%d threads", hostThreads()).text, contest->allCores.medianMs, longest);
    say("Pinning the three arrays took %.1f ms, which the bars leave out.\n\n", pinMs);
}

// The smallest size at which the pinned trip beats the loop, in words.
static inline ShortText firstWin(const Contest *contests, int count, bool allCores)
{
    for (int i = count - 1; i >= 0; i--)
        if (tripMs(contests[i].pinned) <
            (allCores ? contests[i].allCores : contests[i].oneCore).medianMs)
            return shortText("first at %zu elements", contests[i].n);
    return shortText("at none of these sizes: the CPU wins");
}

// The largest size comes first. Returns whether every trip was verified.
static inline bool reportContests(const Options *options, const Contest *contests, int count,
                                  double pinMs)
{
    if (timesAreReal()) sayBreakdown(&contests[0], pinMs);
    const char *row = "%12s %10s %10s %10s %11s  %s\n";
    say("The whole trip against the CPU's loop, in ms\n");
    say(row, "elements", "pageable", "pinned", "1 thread",
        shortText("%d threads", hostThreads()).text, "result");
    bool verified = true;
    for (int i = 0; i < count; i++) {
        const Contest *contest = &contests[i];
        bool same = contest->pageable.verified && contest->pinned.verified;
        verified &= same;
        recordTrip(options, contest, "pageable", contest->pageable, 0);
        recordTrip(options, contest, "pinned", contest->pinned, i == 0 ? pinMs : NAN);
        say(row, shortText("%zu", contest->n).text,
            figureText(tripMs(contest->pageable), 3, "").text,
            figureText(tripMs(contest->pinned), 3, "").text,
            figureText(contest->oneCore.medianMs, 3, "").text,
            figureText(contest->allCores.medianMs, 3, "").text, verdictText(same));
    }
    if (timesAreReal() && verified) {
        say("The pinned trip beats 1 thread %s.\n", firstWin(contests, count, false).text);
        if (hostThreads() > 1)
            say("It beats %d threads %s.\n", hostThreads(), firstWin(contests, count, true).text);
    }
    return verified;
}
