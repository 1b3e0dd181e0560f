// How sumArraysPipelined cuts its vectors into chunks.
#pragma once

#include "../../common/lab.h"

typedef struct {
    float *A, *B, *C;
} Vectors;

enum { PIPELINE_BLOCK = 256, OVERLAP_CHUNKS = 32, OVERLAP_STREAMS = 3, STAGE_ELEMENTS = 1 << 18 };

static inline Vectors startingAt(Vectors whole, size_t first)
{
    Vectors part = {whole.A + first, whole.B + first, whole.C + first};
    return part;
}

static inline size_t chunkLength(size_t first, size_t chunk, size_t n)
{
    return n - first < chunk ? n - first : chunk;
}
