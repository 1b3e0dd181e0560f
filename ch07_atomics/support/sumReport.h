// The host's answers for floatSum, and its table.
#pragma once

#include "../../common/lab.h"

// Past this, a running total of numbers below 1 is too coarse for its errors to cancel.
enum { LONGEST_RUNNING_TOTAL = 1 << 23 };

static inline double sumInDouble(const float *A, size_t n)
{
    double sum = 0;
    PRIMER_OMP(parallel for reduction(+ : sum) if (n >= (1 << 18)))
    for (int64_t i = 0; i < (int64_t)n; i++) sum += A[i];
    return sum;
}

static inline bool runsTotals(const Options *options)
{
    if (options->n <= LONGEST_RUNNING_TOTAL) return true;
    bool asked = extraOption(options, "--stall") != NULL;
    printNote("a float is too coarse for a running total of over 2^23 elements. %s",
              asked ? "Those rows are wrong on purpose." : "--stall shows it.");
    return asked;
}

// Returns whether the sum is within the relative tolerance.
static inline bool reportSum(const Options *options, const char *kernel, float sum, double exact,
                             double tolerance)
{
    double error = sum == exact ? 0 : fabs(sum - exact) / exact;
    bool verified = error <= tolerance;
    if (!primerSession()->headerPrinted && textOutput()) {
        say("%zu elements, whose sum is %.3f\n", options->n, exact);
        say("%-16s %14s %15s %10s  %s\n", "kernel", "sum", "relative error", "tolerance", "result");
        primerSession()->headerPrinted = true;
    }
    say("%-16s %14.3f %15.1e %10.1e  %s\n", kernel, sum, error, tolerance, verdictText(verified));

    Record record = recordBegin(verified);
    recordText(&record, "kernel", kernel);
    recordCount(&record, "n", options->n);
    ShortText digits = shortText("%.9g", sum); // all that a float has
    recordRaw(&record, "sum", isfinite(sum) ? digits.text : "null",
              isfinite(sum) ? digits.text : "");
    recordNumber(&record, "relative_error", error);
    recordNumber(&record, "tolerance", tolerance);
    recordPrint(&record);
    return verified;
}

// A double holds the product of two floats exactly.
static inline bool reportRoundings(float x, float y, float twice, float once)
{
    double product = (double)x * x;
    float expected[] = {(float)product - y, (float)(product - y)}, found[] = {twice, once};
    bool verified = checkResult(expected, found, 2);
    say("x * x - y is %g when rounded twice, and %g when fused: %s\n", twice, once,
        verdictText(verified));
    return verified;
}
