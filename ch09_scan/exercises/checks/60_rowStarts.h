#include "../../blockScan.h"
#include "exercises/integers.h"

static bool attempt(Shape shape)
{
    int n = shape.nx;
    IntProblem problem = newIntProblem(n, n + 1, 100);
    for (int i = 0; i < n; i++) problem.expected[i + 1] = problem.expected[i] + problem.in[i];
    startIntProblem(&problem);
    findStarts<<<1, shape.block>>>(problem.d_in, problem.d_out, n);
    return markIntProblem(problem) && noThreadTouchedMoreThan(8);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{63, 1, 64}, {1, 1, 32}, {70, 1, 128}, {1024, 1, 1024}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
