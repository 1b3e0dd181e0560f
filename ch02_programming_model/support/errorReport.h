// The lines that errorHandling prints, and its records.
#pragma once

#include "../../common/lab.h"

// Shows what a call returned, where CHECK would have stopped the program.
#define EXPECT(call, expected) reportCall(#call, (call), (expected))

static inline bool reportCall(const char *call, cudaError_t actual, cudaError_t expected)
{
    // CUDA 12 has a code of its own for a refused launch.
    bool same =
        (actual == cudaErrorInvalidConfiguration ? cudaErrorInvalidValue : actual) == expected;
    say("  %-30s %s%s\n", call, cudaGetErrorName(actual), same ? "" : " (WRONG)");
    if (actual != cudaSuccess) say("  %-30s \"%s\"\n", "", cudaGetErrorString(actual));
    Record record = recordBegin(same);
    recordText(&record, "call", call);
    recordText(&record, "error", cudaGetErrorName(actual));
    recordPrint(&record);
    return same;
}
