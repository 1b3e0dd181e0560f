// The chunks of streamOverlap, the events around their stages, and the host's answer.
#pragma once

#include "../../common/lab.h"
#include "../../common/lab/bits.h"

enum { CHUNKS = 4 };
typedef enum { COPY_IN, KERNEL, COPY_OUT, STAGES } Stage;

typedef struct {
    cudaStream_t stream;
    cudaEvent_t before, after;
} Marks;

typedef struct {
    int number;
    const unsigned *in;
    unsigned *device, *out;
    size_t n, bytes;
    Marks marks[STAGES];
} Chunk;

// Returns their number, which is less than CHUNKS for very few elements.
static inline int cutIntoChunks(Chunk *chunks, const unsigned *in, unsigned *device, unsigned *out,
                                size_t n)
{
    int count = 0;
    for (size_t first = 0, most = (n + CHUNKS - 1) / CHUNKS; first < n; first += most, count++) {
        size_t length = n - first < most ? n - first : most;
        Chunk chunk = {count, in + first, device + first, out + first, length, length * sizeof *in,
                       {}};
        for (int stage = 0; stage < STAGES; stage++) {
            CHECK(cudaEventCreate(&chunk.marks[stage].before));
            CHECK(cudaEventCreate(&chunk.marks[stage].after));
        }
        chunks[count] = chunk;
    }
    return count;
}

static inline void releaseChunks(const Chunk *chunks, int count)
{
    for (int c = 0; c < count; c++)
        for (int stage = 0; stage < STAGES; stage++) {
            CHECK(cudaEventDestroy(chunks[c].marks[stage].before));
            CHECK(cudaEventDestroy(chunks[c].marks[stage].after));
        }
}

static inline Marks *markBefore(Marks *marks, cudaStream_t stream)
{
    marks->stream = stream;
    CHECK(cudaEventRecord(marks->before, stream));
    return marks;
}

static inline Marks *markAfter(const Marks *marks)
{
    CHECK(cudaEventRecord(marks->after, marks->stream));
    return NULL;
}

#define ON_TIMELINE(chunk, stage, stream) \
    for (Marks *marks = markBefore(&(chunk)->marks[stage], stream); marks; marks = markAfter(marks))

// Any number of rounds of `value * times + plus` come to one such step with other constants.
static inline void advanceOnHost(const unsigned *in, unsigned *out, size_t n, int rounds,
                                 unsigned times, unsigned plus)
{
    unsigned allTimes = 1, allPlus = 0;
    for (int round = 0; round < rounds; round++) {
        allTimes *= times;
        allPlus = allPlus * times + plus;
    }
    PARALLEL_FOR(n * sizeof *in)
    for (int64_t i = 0; i < (int64_t)n; i++) out[i] = in[i] * allTimes + allPlus;
}
