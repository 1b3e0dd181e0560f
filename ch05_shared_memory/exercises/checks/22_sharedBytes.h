#include "exercise.h"

static void launch(const float *d_A, const float *, float *d_C, Shape shape)
{
    rotateOnGPU(d_A, d_C, shape.nx, (int)shape.block.x);
}

static bool attempt(Shape shape)
{
    Problem problem = newProblem(shape);
    size_t width = shape.block.x;
    for (size_t i = 0; i < problem.n; i++)
        problem.expected[i] = problem.A[i / width * width + (i + 1) % width];
    return solveOnDevice(problem, shape, launch, 1);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{2048, 1, 1024}, {21, 1, 7}, {25600, 1, 256}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
