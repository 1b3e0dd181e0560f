#include "exercise.h"

static void launch(const float *d_A, const float *d_B, float *d_C, Shape shape)
{
    sumArrays<<<shape.nx / shape.block.x, shape.block>>>(d_A, d_B, d_C);
}

static bool attempt(Shape shape) { return solveOnDevice(newProblem(shape), shape, launch, 1); }

int main(int argc, char **argv)
{
    const Shape shapes[] = {{32, 1, 8}, {32, 1, 32}, {32, 1, 1}, {4096, 1, 256}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
