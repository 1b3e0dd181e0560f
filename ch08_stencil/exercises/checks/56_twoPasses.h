#include "exercises/integers.h"

static bool attempt(Shape shape)
{
    int nx = shape.nx, ny = shape.ny;
    size_t n = elementsOf(shape), bytes = n * sizeof(int);
    IntProblem problem = newIntProblem(n, n, 256);
    for (int i = 0; i < nx * ny; i++)
        for (int k = 0; k < 81; k++) {
            int x = i % nx + k % 9 - 4, y = i / nx + k / 9 - 4;
            if (x >= 0 && x < nx && y >= 0 && y < ny) problem.expected[i] += problem.in[y * nx + x];
        }
    int *d_spare = (int *)fencedCopy(NULL, bytes);
    startIntProblem(&problem);
    sumSquares(problem.d_in, d_spare, problem.d_out, nx, ny);
    bool wrote = ranCleanly() && kernelsWrote(problem.expected, n);
    return markIntProblem(problem) && fencedRelease(d_spare, NULL, bytes) && wrote &&
           (nx % 32 != 0 ||
            (loadSectorsAtMost(24 * coalescedSectors(bytes)) && noThreadTouchedMoreThan(n / 8)));
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{96, 40, 0}, {1, 1, 0}, {37, 19, 0}, {3, 50, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
