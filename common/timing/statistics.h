// Times: one run, and many runs as two figures.
#pragma once

#include "../basics/system.h"
#include "../helpers/clock.h"

static inline double millisecondsSince(double start) { return 1e3 * (cpuSecond() - start); }

typedef struct {
    bool timed;      // a timer ran; where its times mean nothing, the figures are NaN
    double medianMs; // unlike a mean, one disturbed run does not move it
    double spreadMs; // the range of the middle half of the runs
} Timing;

static inline Timing unmeasuredTiming(void)
{
    Timing timing = {true, NAN, NAN};
    return timing;
}

static inline int compareDoubles(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static inline double quantileOfSorted(const double *values, int count, double fraction)
{
    double position = fraction * (count - 1);
    int below = (int)position, above = below + 1 < count ? below + 1 : below;
    return values[below] + (position - below) * (values[above] - values[below]);
}

// Sorts `ms`.
static inline Timing summariseRuns(double *ms, int count)
{
    qsort(ms, (size_t)count, sizeof *ms, compareDoubles);
    Timing timing = {true, quantileOfSorted(ms, count, 0.5),
                     quantileOfSorted(ms, count, 0.75) - quantileOfSorted(ms, count, 0.25)};
    return timing;
}

// Two results tie if they differ by less than their spreads together, or by less than 1%.
static inline bool withinNoise(Timing a, Timing b)
{
    double noise = fmax(a.spreadMs + b.spreadMs, 0.01 * fmin(a.medianMs, b.medianMs));
    return fabs(a.medianMs - b.medianMs) <= noise;
}
