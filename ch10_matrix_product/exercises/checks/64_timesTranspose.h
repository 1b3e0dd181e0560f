#include "exercises/floats.h"

static bool attempt(Shape shape)
{
    int nx = shape.nx, ny = shape.ny, nk = nx + ny;
    FloatProblem problem = newFloatProblem((size_t)ny * nk, (size_t)nx * nk, elementsOf(shape), 99);
    for (int i = 0; i < nx * ny; i++)
        for (int k = 0; k < nk; k++)
            problem.expected[i] += problem.A[i / nx * nk + k] * problem.B[i % nx * nk + k];
    startFloatProblem(&problem);
    timesTranspose<<<dim3(blocksFor(nx, 16), blocksFor(ny, 4)), shape.block>>>(
        problem.d_A, problem.d_B, problem.d_out, nx, ny, nk);
    return markFloatProblem(problem, 0, 0);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{19, 7, dim3(16, 4)}, {1, 1, dim3(16, 4)}, {5, 22, dim3(16, 4)}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
