// The inputs of the two histogram labs, the host's answer, and their table.
#pragma once

#include "../../common/lab.h"

enum { BINS = 256 };
typedef enum { EVEN_BYTES, SKEWED_BYTES, SAME_BYTES, KINDS_OF_BYTES } KindOfBytes;
static const char *const NAMES_OF_BYTES[] = {"even", "skewed", "same"};

#define DATA_OPTION "option:   --data KIND  only even, skewed (nine in ten are one value) or same\n"

static inline bool isDataWanted(const Options *options, int kind)
{
    const char *only = extraOption(options, "--data");
    for (int k = 0; only && k < KINDS_OF_BYTES; k++)
        if (strcmp(only, NAMES_OF_BYTES[k]) == 0) return k == kind;
    if (only) failWith(EXIT_BAD_OPTION, "--data '%s': expected even, skewed or same", only);
    return true;
}

static inline void initialBytes(unsigned char *A, size_t n, int kind)
{
    uint64_t stream = primerNextRandomStream();
    PARALLEL_FOR(n)
    for (int64_t i = 0; i < (int64_t)n; i++) {
        uint64_t bits = primerScrambleBits(stream + i);
        bool isCommon = kind == SAME_BYTES || (kind == SKEWED_BYTES && (bits >> 8) % 10 != 0);
        A[i] = (unsigned char)(isCommon ? stream : bits);
    }
}

// The host's cores have private bins too.
static inline void histogramOnHost(const unsigned char *A, size_t n, unsigned long long *bins)
{
    const size_t piece = 1 << 20;
    memset(bins, 0, BINS * sizeof *bins);
    PARALLEL_FOR(n)
    for (int64_t first = 0; first < (int64_t)n; first += piece) {
        unsigned own[BINS] = {0};
        for (size_t i = first; i < first + piece && i < n; i++) own[A[i]]++;
        PRIMER_OMP(critical)
        for (int bin = 0; bin < BINS; bin++) bins[bin] += own[bin];
    }
}

// Returns `verified`.
static inline bool reportHistogram(const Options *options, const char *kernel, int kind, dim3 grid,
                                   dim3 block, Timing timing, bool verified)
{
    Record record = launchRecord(options, kernel, grid, block, verified);
    recordText(&record, "data", NAMES_OF_BYTES[kind]);
    ShortText label = shortText("%s, %s", kernel, NAMES_OF_BYTES[kind]);
    return primerReportStep(options, label.text, &record, block,
                            kernelSpeed(timing, options->n, verified), verified);
}
