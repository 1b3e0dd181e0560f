#include "exercise.h"

static void launch(const float *d_A, const float *d_B, float *d_C, Shape shape)
{
    dim3 grid(blocksFor(shape.nx, shape.block.x), blocksFor(shape.ny, shape.block.y));
    sumMatrix<<<grid, shape.block>>>(d_A, d_B, d_C, shape.nx, shape.ny);
}

static bool attempt(Shape shape)
{
    return solveOnDevice(newProblem(shape), shape, launch, 1) && neighboursWroteWithin(1);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {
        {7, 3, dim3(4, 2)}, {3, 7, dim3(2, 4)}, {8, 8, dim3(4, 4)}, {33, 17, dim3(16, 16)}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
