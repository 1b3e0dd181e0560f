#include "exercise.h"

static void launch(const float *d_A, const float *d_B, float *d_C, Shape shape)
{
    dim3 grid(blocksFor(shape.nx, 2 * (size_t)shape.block.x), shape.ny);
    sumMatrix<<<grid, shape.block>>>(d_A, d_B, d_C, shape.nx, shape.ny);
}

static bool attempt(Shape shape)
{
    return solveOnDevice(newProblem(shape), shape, launch, 2) && neighboursWroteWithin(2);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{7, 3, 2}, {16, 4, 4}, {513, 5, 256}, {1, 9, 32}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
