#include "exercise.h"

static bool attempt(Shape shape)
{
    Problem problem = newProblem(shape);
    size_t n = problem.n, bytes = problem.bytes;
    void *d_A = fencedCopy(problem.A, bytes), *d_B = fencedCopy(problem.B, bytes);
    void *d_C = fencedCopy(NULL, bytes);
    watchThreads();
    countAccesses();
    addMatrices((const float *)d_A, (const float *)d_B, (float *)d_C, shape.nx, shape.ny);
    bool right = ranCleanly() && fencedRelease(d_A, NULL, bytes) &&
                 fencedRelease(d_B, NULL, bytes) && fencedRelease(d_C, problem.answer, bytes) &&
                 checkResult(problem.expected, problem.answer, n) &&
                 kernelsRead(problem.A, 2 * n) && kernelsWrote(problem.expected, n);
    free(problem.A);
    if (!right || !threadsShared(3 * n)) return false;
    if (shape.nx % 32 != 0) return true; // rows that start within a sector always waste a little
    return loadSectorsAtMost(coalescedSectors(2 * bytes)) &&
           storeSectorsAtMost(coalescedSectors(bytes));
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{64, 40, 0}, {1, 1, 0}, {45, 7, 0}, {7, 45, 0}, {320, 75, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
