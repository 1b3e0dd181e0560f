#include "exercises/integers.h"

static bool attempt(Shape shape)
{
    int n = shape.nx, placed = 0;
    IntProblem problem = newIntProblem(n, n, 1000000);
    for (int remainder = 0; remainder < 2; remainder++)
        for (int i = 0; i < n; i++)
            if (problem.in[i] % 2 == remainder) problem.expected[placed++] = problem.in[i];
    startIntProblem(&problem);
    interleaveAtomics();
    evensFirst<<<1, shape.block>>>(problem.d_in, problem.d_out, n);
    return markIntProblem(problem) && noThreadTouchedMoreThan(8);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{32, 1, 32}, {1, 1, 32}, {70, 1, 128}, {1024, 1, 1024}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
