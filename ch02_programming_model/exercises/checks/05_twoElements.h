#include "exercise.h"

static void launch(const float *d_A, const float *d_B, float *d_C, Shape shape)
{
    sumArrays<<<blocksFor(shape.nx, 2 * (size_t)shape.block.x), shape.block>>>(d_A, d_B, d_C,
                                                                               shape.nx);
}

static bool attempt(Shape shape) { return solveOnDevice(newProblem(shape), shape, launch, 2); }

int main(int argc, char **argv)
{
    const Shape shapes[] = {{32, 1, 8}, {513, 1, 256}, {1, 1, 32}, {511, 1, 128}, {2049, 1, 1024}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
