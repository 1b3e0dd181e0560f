#include "exercises/floats.h"

static bool attempt(Shape shape)
{
    int nx = shape.nx, ny = shape.ny, nk = nx == 1 ? 1 : nx + ny;
    FloatProblem problem = newFloatProblem((size_t)ny * nk, (size_t)nx * nk, elementsOf(shape), 99);
    for (int i = 0; i < nx * ny; i++)
        for (int k = 0; k < nk; k++) {
            float difference = problem.A[i / nx * nk + k] - problem.B[i % nx * nk + k];
            problem.expected[i] += difference * difference;
        }
    startFloatProblem(&problem);
    distances<<<dim3(blocksFor(nx, 32), blocksFor(ny, 32)), shape.block>>>(
        problem.d_A, problem.d_B, problem.d_out, nx, ny, nk);
    return markFloatProblem(problem, 0, 0) && bankConflictsAtMost(1) &&
           (nx != 32 || loadSectorsAtMost(coalescedSectors(problem.bytesA + problem.bytesB)));
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {
        {32, 32, dim3(32, 32)}, {1, 1, dim3(32, 32)}, {37, 5, dim3(32, 32)}, {3, 34, dim3(32, 32)}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
