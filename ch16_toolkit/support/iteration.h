// The inputs of slowProgram, the host's answer, and its table.
#pragma once

#include "../../common/lab.h"

enum { LARGEST_SIDE = 1 << 20 };

typedef struct {
    int n, rounds;
    float *A;                        // [n][n]
    float *start, *expected, *found; // [n]
} Iteration;

// The large diagonal makes the vector change slowly, so each round leaves its mark on the answer.
static inline Iteration newIteration(const Options *options)
{
    size_t n = options->n;
    if (n > LARGEST_SIDE) failWith(EXIT_BAD_OPTION, "--n %zu: the limit is %d", n, LARGEST_SIDE);
    requireRoom(sizeof(float) * (double)n * ((double)n + 4));
    float *A = (float *)hostMalloc(sizeof(float) * n * (n + 3));
    Iteration job = {(int)n,
                     extraCount(options, "--rounds", ON_EMULATOR ? 3 : 50, 1000),
                     A,
                     A + n * n,
                     A + n * (n + 1),
                     A + n * (n + 2)};
    primerInitialFractions(A, n * (n + 1));
    for (size_t i = 0; i < n * (n + 1); i++) A[i] -= 0.499f;
    for (size_t i = 0; i < n; i++) A[i * n + i] += 4 * sqrtf((float)n);

    memcpy(job.expected, job.start, n * sizeof(float));
    for (int round = 0; round < job.rounds; round++) {
        PARALLEL_FOR(n * n * sizeof(float))
        for (int row = 0; row < job.n; row++) {
            double sum = 0;
            for (size_t col = 0; col < n; col++)
                sum += (double)A[row * n + col] * job.expected[col];
            job.found[row] = (float)sum;
        }
        double squares = 0;
        for (size_t i = 0; i < n; i++) squares += (double)job.found[i] * job.found[i];
        for (size_t i = 0; i < n; i++) job.expected[i] = (float)(job.found[i] / sqrt(squares));
    }
    return job;
}

static inline void freeIteration(Iteration job) { free(job.A); }

// The matrix counts once for each round. Returns whether the answer is right.
static inline bool reportIteration(const Options *options, Iteration job, const char *name,
                                   Timing timing)
{
    // An element is about 1 / sqrt(n). A sum's rounding grows with sqrt(n), and adds up over the
    // rounds.
    bool same = checkClose(job.expected, job.found, job.n, 1e-6 * job.rounds, 0);
    size_t bytes = sizeof(float) * job.n * job.n * job.rounds;
    return reportStep(options, name, dim3(blocksFor(job.n, 256)), dim3(256), timing, bytes, same);
}
