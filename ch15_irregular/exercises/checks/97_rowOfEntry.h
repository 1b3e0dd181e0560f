#include "exercises/integers.h"
#include "exercises/sparse.h"

static bool attempt(Shape shape)
{
    Pattern p = newPattern(shape.nx, 1, 2);
    IntProblem problem = newIntProblem(1, p.entries, 1);
    for (int row = 0; row < p.rows; row++)
        for (int e = p.rowStarts[row]; e < p.rowStarts[row + 1]; e++) problem.expected[e] = row;
    startIntProblem(&problem);
    findRows<<<blocksFor(p.entries, shape.block.x), shape.block>>>(problem.d_out, p.d_rowStarts,
                                                                   p.rows, p.entries);
    return markIntProblem(problem) && releasePattern(p) && noThreadTouchedMoreThan(41);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {
        {7, 1, dim3(32)}, {1, 1, dim3(32)}, {2, 1, dim3(32)}, {2003, 1, dim3(128)}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
