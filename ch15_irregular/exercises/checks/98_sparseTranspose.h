#include "exercises/floats.h"
#include "exercises/sparse.h"

static bool attempt(Shape shape)
{
    Pattern p = newPattern(shape.ny, shape.nx, shape.nk);
    FloatProblem problem = newFloatProblem(p.entries, p.rows, p.cols, 9);
    for (int row = 0; row < p.rows; row++)
        for (int e = p.rowStarts[row]; e < p.rowStarts[row + 1]; e++)
            problem.expected[p.columns[e]] += problem.A[e] * problem.B[row];
    startFloatProblem(&problem);
    CHECK(cudaMemset(problem.d_out, 0, p.cols * sizeof(float)));
    timesTranspose<<<blocksFor(p.rows, shape.block.x / 32), shape.block>>>(
        problem.d_out, p.d_rowStarts, p.d_columns, problem.d_A, problem.d_B, p.rows);
    return markFloatProblem(problem, 0, 0) && releasePattern(p) &&
           (shape.nk < 100 || loadSectorsAtMost(p.entries * 3 / 5));
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {
        {5, 7, dim3(64), 2}, {1, 1, dim3(64), 1}, {3, 2, dim3(128), 40}, {301, 45, dim3(128), 150}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
