#include "exercises/floats.h"

static bool attempt(Shape shape)
{
    int nx = shape.nx, ny = shape.ny;
    FloatProblem problem = newFloatProblem(elementsOf(shape), nx, ny, 99);
    for (int i = 0; i < nx * ny; i++) problem.expected[i / nx] += problem.A[i] * problem.B[i % nx];
    startFloatProblem(&problem);
    matrixVector<<<blocksFor((size_t)32 * ny, shape.block.x), shape.block>>>(
        problem.d_A, problem.d_B, problem.d_out, nx, ny);
    return markFloatProblem(problem, 0, 0) &&
           (nx % 32 != 0 || loadSectorsAtMost(2 * coalescedSectors(problem.bytesA)));
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{256, 64, dim3(128)}, {1, 1, dim3(128)}, {75, 13, dim3(256)}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
