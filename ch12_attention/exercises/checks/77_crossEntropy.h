#include "exercises/floats.h"

static bool attempt(Shape shape)
{
    int nx = shape.nx, ny = shape.ny;
    FloatProblem problem = newFloatProblem(elementsOf(shape), ny, ny, 300);
    for (int iy = 0; iy < ny; iy++) {
        float *row = problem.A + (size_t)iy * nx;
        int label = (int)fabsf(problem.B[iy]) % nx;
        memcpy(&problem.B[iy], &label, sizeof label);
        double sum = 0;
        for (int ix = 0; ix < nx; ix++) {
            if (iy % 2) row[ix] = row[ix] / 128 - 200;
            sum += exp((double)row[ix]);
        }
        problem.expected[iy] = (float)(log(sum) - row[label]);
    }
    startFloatProblem(&problem);
    crossEntropy<<<ny, shape.block>>>(problem.d_A, (int *)problem.d_B, problem.d_out, nx);
    return markFloatProblem(problem, 1e-4, 1e-5) &&
           (nx % 32 != 0 || loadSectorsAtMost(coalescedSectors(problem.bytesA)));
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {
        {2048, 6, dim3(32)}, {1, 1, dim3(32)}, {7, 9, dim3(32)}, {101, 4, dim3(32)}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
