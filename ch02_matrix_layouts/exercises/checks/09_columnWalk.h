#include "exercise.h"

static void launch(const float *d_A, const float *d_B, float *d_C, Shape shape)
{
    sumMatrix<<<blocksFor(shape.nx, shape.block.x), shape.block>>>(d_A, d_B, d_C, shape.nx,
                                                                   shape.ny);
}

static bool attempt(Shape shape)
{
    return solveOnDevice(newProblem(shape), shape, launch, shape.ny) && neighboursWroteWithin(1);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{7, 3, 4}, {3, 7, 32}, {33, 17, 32}, {129, 2, 128}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
