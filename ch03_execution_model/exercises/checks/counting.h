// The check of the two counting exercises.
#pragma once

#include "exercise.h"

static inline bool countsLargeValues(Shape shape, int (*count)(const float *d_A, int n))
{
    Problem problem = newProblem(shape);
    int expected = 0, *d_used;
    problem.A[1] = 0.5f; // which is not above 0.5
    for (size_t i = 0; i < problem.n; i++) expected += problem.A[i] > 0.5f;
    float *d_A = (float *)fencedCopy(problem.A, problem.bytes);

    // In a real program, new memory has been used before.
    CHECK(cudaMalloc(&d_used, sizeof(int)));
    CHECK(cudaMemset((void *)d_used, 1, sizeof(int))); // as bytes, so that --check does not warn
    CHECK(cudaFree(d_used));

    watchThreads();
    int counted = count(d_A, shape.nx);
    if (counted != expected) printNote("the count is %d, and should be %d", counted, expected);
    bool right = ranCleanly() && fencedRelease(d_A, NULL, problem.bytes) && counted == expected &&
                 kernelsRead(problem.A, problem.n) && threadsShared(problem.n);
    free(problem.A);
    return right;
}
