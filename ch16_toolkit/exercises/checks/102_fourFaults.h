#include "exercises/integers.h"
#include "exercises/techniques.h"

static bool attempt(Shape shape)
{
    int n = shape.nx, expected = 0;
    IntProblem problem = newIntProblem(n, 1, 1000);
    for (int i = 0; i + 1 < n; i++) expected += problem.in[i + 1] > problem.in[i];
    watchThreads();
    watchHostWork();
    int found = risesIn(problem.in, n);
    bool right = ranCleanly();
    if (right && found != expected) printNote("the count should be %d, and is %d", expected, found);
    right = right && found == expected && kernelsRead(problem.in, n) && hostFreedAll() &&
            usedSharedMemory(n / 2) && threadsShared(n);
    free(problem.in);
    return right;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{20, 1, 0}, {1, 1, 0}, {256, 1, 0}, {12345, 1, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
