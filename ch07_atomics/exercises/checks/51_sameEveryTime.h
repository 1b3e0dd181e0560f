#include "exercise.h"

static bool attempt(Shape shape)
{
    Problem problem = newProblem(shape);
    unsigned long long expected = 0, total = 0;
    for (size_t i = 0; i < problem.n; i++) {
        unsigned units = (unsigned)(problem.A[i] * 0x1p24f);
        problem.A[i] = (float)units * 0x1p-24f;
        expected += units;
    }
    float *d_A = (float *)fencedCopy(problem.A, problem.bytes);
    unsigned long long *d_total = (unsigned long long *)fencedCopy(&total, sizeof total);
    free(problem.A);
    const size_t blocks = 2, threads = blocks * shape.block.x;
    watchThreads();
    sumInUnits<<<blocks, shape.block>>>(d_A, shape.nx, d_total);
    // An atomic of 8 bytes counts as two.
    return ranCleanly() && fencedRelease(d_A, NULL, problem.bytes) &&
           fencedRelease(d_total, &total, sizeof total) && checkIntegers(&expected, &total, 1) &&
           (problem.n < 4 * threads || kernelsWroteAtMost(2 * threads)) && threadsShared(problem.n);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{1, 1, 32}, {1000, 1, 512}, {1000, 1, 32}, {50021, 1, 32}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
