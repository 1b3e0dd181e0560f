#include "exercises/floats.h"

static bool attempt(Shape shape)
{
    int nx = shape.nx, ny = shape.ny;
    FloatProblem problem = newFloatProblem(elementsOf(shape), 1, nx, 20);
    for (int ix = 0; ix < nx; ix++) {
        double sum = 0, squares = 0;
        for (int iy = 0; iy < ny; iy++) {
            float *value = &problem.A[iy * nx + ix];
            sum += *value;
            squares += *value * *value;
            *value += (float)(ix % 9 - 4) * 9000;
        }
        problem.expected[ix] = (float)(squares / ny - sum * sum / ny / ny);
    }
    startFloatProblem(&problem);
    varianceOfColumns<<<blocksFor(nx, 64), shape.block>>>(problem.d_A, problem.d_out, nx, ny);
    return markFloatProblem(problem, 1e-2, 5e-3) &&
           (nx % 32 != 0 || loadSectorsAtMost(coalescedSectors(problem.bytesA)));
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{64, 50, dim3(64)}, {1, 1, dim3(64)}, {70, 9, dim3(64)}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
