// The offsets and strides that readOffset tries, and their rows and records.
#pragma once

#include "../../common/lab.h"

enum { MOST_OFFSET = 1024, MOST_STRIDE = 1 << 20 };

typedef struct {
    size_t offset, stride;
} Pattern;

typedef struct {
    Pattern at[6];
    int count;
} Patterns;

static inline Patterns choosePatterns(const Options *options)
{
    Patterns patterns = {{{0, 1}, {1, 1}, {8, 1}, {0, 2}, {0, 4}, {0, 8}}, 6};
    const char *offset = extraOption(options, "--offset");
    if (!offset && !extraOption(options, "--stride")) return patterns;
    patterns.at[0].offset = offset ? (size_t)countOrFail("--offset", offset, 0, MOST_OFFSET) : 0;
    patterns.at[0].stride = (size_t)extraCount(options, "--stride", 1, MOST_STRIDE);
    patterns.count = 1;
    return patterns;
}

// The speed counts only the bytes that are wanted: `count` floats in, and as many out.
static inline bool reportPattern(const Options *options, Pattern pattern, dim3 grid, dim3 block,
                                 Timing timing, size_t count, bool verified)
{
    Record record = launchRecord(options, "readOffset", grid, block, verified);
    recordCount(&record, "offset", pattern.offset);
    recordCount(&record, "stride", pattern.stride);
    ShortText label = shortText("offset %zu, stride %zu", pattern.offset, pattern.stride);
    KernelSpeed speed = kernelSpeed(timing, 2 * count * sizeof(float), verified);
    return primerReportStep(options, label.text, &record, block, speed, verified);
}
