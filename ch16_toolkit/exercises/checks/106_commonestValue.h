#include "exercises/integers.h"
#include "exercises/techniques.h"

// There are nk different values, far apart. In the last case two are equally common.
static bool attempt(Shape shape)
{
    int n = shape.nx, counts[100] = {0}, best = 0;
    IntProblem problem = newIntProblem(n, 1, shape.nk);
    for (int i = 0; i < n; i++) {
        if (n == 1000) problem.in[i] = i % 4 == 0 ? 70 : i % 4 == 1 ? 20 : problem.in[i] % 20;
        counts[problem.in[i]]++;
        problem.in[i] = (problem.in[i] - 50) * 40000001;
    }
    for (int value = 1; value < shape.nk; value++)
        best = counts[value] > counts[best] ? value : best;
    int expected = (best - 50) * 40000001;
    watchThreads();
    int found = commonest(problem.in, n);
    bool right = ranCleanly();
    if (right && found != expected)
        printNote("the commonest value is %d, and not %d", expected, found);
    free(problem.in);
    return right && found == expected && usedLibrary();
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{12, 1, 0, 4}, {1, 1, 0, 3}, {5003, 1, 0, 100}, {1000, 1, 0, 100}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt, true);
}
