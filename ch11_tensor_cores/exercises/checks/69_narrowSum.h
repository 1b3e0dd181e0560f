#include "exercises/floats.h"

static bool attempt(Shape shape)
{
    int nx = shape.nx, ny = shape.ny;
    FloatProblem problem = newFloatProblem(elementsOf(shape), ny, nx, ny == 30 ? 400 : 2);
    for (int i = 0; i < nx * ny + ny; i++) problem.A[i] = fabsf(problem.A[i]);
    for (int i = 0; i < nx * ny; i++) problem.expected[i % nx] += problem.A[i] * problem.B[i / nx];
    narrowInput<half>(problem.A, &problem.bytesA);
    narrowInput<half>(problem.B, &problem.bytesB);
    startFloatProblem(&problem);
    weighColumns<<<blocksFor(nx, 32), 32>>>((half *)problem.d_A, (half *)problem.d_B, problem.d_out,
                                            nx, ny);
    return markFloatProblem(problem, 0, 0);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{40, 9, dim3(32)}, {5, 5000, dim3(32)}, {33, 30, dim3(32)}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
