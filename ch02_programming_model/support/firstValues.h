// The start of an array, on one line.
#pragma once

#include "../../common/lab.h"

static inline void sayFirstValues(const char *label, const float *data, size_t n)
{
    say("%-7s", label);
    for (size_t i = 0; i < n && i < 12; i++) say(" %.2f", data[i]);
    say("%s\n", n > 12 ? " ..." : "");
}
