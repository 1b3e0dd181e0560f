// The keys that merge and sortTuned work on.
#pragma once

#include "../../ch09_scan/support/answers.h"

#define KEYS_OPTION \
    "option:   --data WHAT  the keys: random, few (only 5 differ) or rising [random]\n"

// Positions have 32 bits, and the kernels count a little past the last key.
static const size_t MAX_KEYS = 4000000000u;

// Returns the name of their kind.
static inline const char *initialKeys(const Options *options, unsigned *keys)
{
    const char *data = extraOption(options, "--data") ? extraOption(options, "--data") : "random";
    bool isFew = strcmp(data, "few") == 0, isRising = strcmp(data, "rising") == 0;
    if (!isFew && !isRising && strcmp(data, "random") != 0)
        failWith(EXIT_BAD_OPTION, "--data '%s': expected random, few or rising", data);
    if (options->n > MAX_KEYS)
        failWith(EXIT_BAD_OPTION, "--n %zu: the limit is %zu", options->n, MAX_KEYS);
    initialBits(keys, options->n);
    const unsigned few[] = {0, 7, 1u << 16, 1u << 31, UINT32_MAX};
    PARALLEL_FOR(options->n * sizeof *keys)
    for (int64_t i = 0; i < (int64_t)options->n; i++)
        keys[i] = isFew ? few[keys[i] % 5] : isRising ? (unsigned)i : keys[i];
    return data;
}
