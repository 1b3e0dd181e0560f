// The host's answer for graphLaunch, and its table.
#pragma once

#include "../../common/lab.h"

enum { WAIT_FOR_EACH, QUEUE_ALL, AS_GRAPH, METHODS };
static const char *const METHOD_NAMES[] = {"waitForEach", "queueAll", "graph"};

// After any number of steps, element i is `fixed + i * perIndex`.
static inline void takeStepsOnHost(unsigned *values, size_t n, int steps)
{
    unsigned fixed = 0, perIndex = 0;
    for (int step = 0; step < steps; step++) {
        fixed = 3 * fixed + step;
        perIndex = 3 * perIndex + 1;
    }
    PARALLEL_FOR(n * sizeof *values)
    for (int64_t i = 0; i < (int64_t)n; i++) values[i] = fixed + (unsigned)i * perIndex;
}

// Returns `verified`.
static inline bool reportLaunches(const Options *options, int method, int launches, Timing timing,
                                  double setupMs, bool verified)
{
    double ms = measuredOnly(timing.medianMs, verified);
    setupMs = measuredOnly(method == AS_GRAPH ? setupMs : 0, verified);
    const char *row = "%-12s %10s %10s %14s %10s  %s\n";
    // One memset, and then the launches and their waits.
    size_t calls = method == AS_GRAPH ? 1 : 1 + (size_t)launches * (method == QUEUE_ALL ? 1 : 2);
    if (method == 0) {
        say("%d launches of %zu elements\n", launches, options->n);
        say(row, "method", "host calls", "total ms", "us per kernel", "+ setup ms", "result");
    }
    say(row, METHOD_NAMES[method], shortText("%zu", calls).text, figureText(ms, 3, "").text,
        figureText(1e3 * ms / launches, 2, "").text, figureText(setupMs, 1, "").text,
        verdictText(verified));

    Record record = recordBegin(verified);
    recordText(&record, "method", METHOD_NAMES[method]);
    recordCount(&record, "n", options->n);
    recordCount(&record, "launches", launches);
    recordNumber(&record, "total_ms", ms);
    recordNumber(&record, "setup_ms", setupMs);
    recordPrint(&record);
    return verified;
}
