#include "exercise.h"

static void launch(const float *d_A, const float *d_B, float *d_C, Shape shape)
{
    dim3 grid(blocksFor(shape.nx, 8 * (size_t)shape.block.x), shape.ny);
    sumMatrix<<<grid, shape.block>>>(d_A, d_B, d_C, shape.nx);
}

static bool attempt(Shape shape)
{
    size_t bytes = elementsOf(shape) * sizeof(float);
    countAccesses();
    if (!solveOnDevice(newProblem(shape), shape, launch, 8)) return false;
    if (shape.nx % 32 != 0) return true; // rows that start within a sector always waste a little
    return loadSectorsAtMost(coalescedSectors(2 * bytes)) &&
           storeSectorsAtMost(coalescedSectors(bytes));
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{256, 2, 32}, {1, 1, 32}, {701, 3, 64}, {2400, 5, 128}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
