#include "exercises/integers.h"

static bool attempt(Shape shape)
{
    int n = shape.nx;
    size_t bytes = n * sizeof(int);
    IntProblem problem = newIntProblem(n, n, 1000);
    memcpy(problem.expected, problem.in, bytes);
    for (int round = 0; round < shape.nk; round++) {
        const int *old = (int *)memcpy(problem.answer, problem.expected, bytes);
        for (int i = 0; i < n; i++)
            problem.expected[i] = (old[(i + n - 1) % n] + old[i] + old[(i + 1) % n]) % 1000;
    }
    watchThreads();
    watchHostWork();
    smooth(problem.in, n, shape.nk);
    bool right = ranCleanly() && checkIntegers(problem.expected, problem.in, n) &&
                 kernelsWrote(problem.expected, n) && hostCopiedAtMost(bytes, bytes) &&
                 hostAllocatedAtMost(2) && hostQueuedWithoutWaiting() && hostFreedAll();
    free(problem.in);
    return right;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{10, 1, 0, 3}, {1, 1, 0, 1}, {1031, 1, 0, 6}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
