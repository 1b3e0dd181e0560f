#include "exercise.h"

static void launch(const float *d_A, const float *, float *d_C, Shape shape)
{
    addPairs<<<blocksFor(shape.nx, shape.block.x), shape.block>>>(d_A, d_C, shape.nx);
}

static bool attempt(Shape shape)
{
    Problem problem = newProblem(shape);
    for (size_t i = 0; i < problem.n; i++)
        problem.expected[i] =
            2 * i + 2 < problem.n ? problem.A[2 * i + 1] + problem.A[2 * i + 2] : 0;
    return solveOnDevice(problem, shape, launch, 1);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{21, 1, 8}, {1, 1, 32}, {1000, 1, 256}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
