#include "exercise.h"

static void launch(const float *d_A, const float *, float *d_C, Shape shape)
{
    reverseBlocks<<<blocksFor(shape.nx, shape.block.x), shape.block>>>(d_A, d_C);
}

static bool attempt(Shape shape)
{
    Problem problem = newProblem(shape);
    for (size_t i = 0; i < problem.n; i++)
        problem.expected[i] = problem.A[i / 256 * 256 + 255 - i % 256];
    return solveOnDevice(problem, shape, launch, 1);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{256, 1, 256}, {25600, 1, 256}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
