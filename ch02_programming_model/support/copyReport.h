// The lines that memoryCopies prints, and its records.
#pragma once

#include "../../common/lab.h"

// Compares the two arrays, and returns whether they match.
static inline bool reportCopy(const char *copy, const float *expected, const float *actual,
                              size_t n)
{
    bool same = checkResult(expected, actual, n);
    say("%-26s %s\n", copy, verdictText(same));
    Record record = recordBegin(same);
    recordText(&record, "copy", copy);
    recordCount(&record, "n", n);
    recordPrint(&record);
    return same;
}
