// How sumArraysPipelined gets at data in malloc memory, which would take longer to pin than to
// copy.
#pragma once

#include "chunks.h"

static inline size_t stagingBytes(void)
{
    return sizeof(float) * hostThreads() * 2 * STAGE_ELEMENTS;
}

// Each host thread moves chunks through a pinned stage of its own; while it waits, the others keep
// the link busy. The sum replaces one of its inputs, which keeps a stage small enough for a core's
// cache.
static inline void sumStaged(Vectors pageable, float *stages, size_t n, const cudaStream_t *streams,
                             void (*sumPinned)(Vectors, size_t, cudaStream_t))
{
    int device;
    CHECK(cudaGetDevice(&device));
    PRIMER_OMP(parallel for schedule(dynamic))
    for (int64_t first = 0; first < (int64_t)n; first += STAGE_ELEMENTS) {
        CHECK(cudaSetDevice(device)); // each host thread has its own current device
        cudaStream_t stream = streams[hostThread()];
        float *A = stages + (size_t)hostThread() * 2 * STAGE_ELEMENTS, *B = A + STAGE_ELEMENTS;
        size_t count = chunkLength(first, STAGE_ELEMENTS, n), bytes = count * sizeof(float);
        Vectors stage = {A, B, A};

        memcpy(A, pageable.A + first, bytes);
        memcpy(B, pageable.B + first, bytes);
        sumPinned(stage, count, stream);
        CHECK(cudaStreamSynchronize(stream));
        memcpy(pageable.C + first, A, bytes);
    }
}
