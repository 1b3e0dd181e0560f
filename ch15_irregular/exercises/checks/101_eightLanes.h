#include "exercises/floats.h"
#include "exercises/sparse.h"

// Where the loads are counted, x is a single sector.
static bool attempt(Shape shape)
{
    Pattern p = newPattern(shape.ny, shape.nx, 8);
    FloatProblem problem = newFloatProblem(p.entries, p.cols, p.rows, 9);
    for (int row = 0; row < p.rows; row++)
        for (int e = p.rowStarts[row]; e < p.rowStarts[row + 1]; e++)
            problem.expected[row] += problem.A[e] * problem.B[p.columns[e]];
    startFloatProblem(&problem);
    multiplySparse(problem.d_out, p.d_rowStarts, p.d_columns, problem.d_A, problem.d_B, p.rows);
    return markFloatProblem(problem, 0, 0) && releasePattern(p) &&
           (p.rows < 1000 ||
            (loadSectorsAtMost(p.entries * 6 / 5) && loadRequestsAtMost(p.rows * 7 / 2)));
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{5, 7, 0}, {1, 1, 0}, {300, 2, 0}, {8, 1501, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
