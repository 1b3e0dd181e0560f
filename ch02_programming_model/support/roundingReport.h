// The table that defineGridBlock prints, and its records.
#pragma once

#include "../../common/lab.h"

// Returns `verified`.
static inline bool reportRounding(const Options *options, dim3 grid, dim3 block, size_t idle,
                                  bool verified)
{
    size_t n = options->n;
    if (!primerSession()->headerPrinted && textOutput()) {
        say("%zu elements\n%6s | %12s %8s | %12s %8s\n", n, "block", "rounded down", "missed",
            "rounded up", "idle");
        primerSession()->headerPrinted = true;
    }
    say("%6u | %12zu %8zu | %12u %8zu  %s\n", block.x, n / block.x, n % block.x, grid.x, idle,
        verdictText(verified));
    Record record = launchRecord(options, "takeRoll", grid, block, verified);
    recordCount(&record, "idle_threads", idle);
    recordPrint(&record);
    return verified;
}
