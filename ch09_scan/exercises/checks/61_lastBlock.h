#include "exercises/integers.h"

static bool attempt(Shape shape)
{
    int n = shape.nx, blocks = (int)blocksFor(n, shape.block.x), expected = 0, largest;
    IntProblem problem = newIntProblem(n, blocks, 1 << 30);
    for (int i = 0; i < n; i++) {
        int *ofBlock = &problem.expected[i / shape.block.x];
        if (problem.in[i] > *ofBlock) *ofBlock = problem.in[i];
        if (problem.in[i] > expected) expected = problem.in[i];
    }
    int *d_finished = newCounter(), *d_largest = newCounter();
    startIntProblem(&problem);
    findLargest<<<blocks, shape.block>>>(problem.d_in, n, problem.d_out, d_finished, d_largest);
    bool ran =
        ranCleanly() && fetchCounter(d_finished, &blocks) && fetchCounter(d_largest, &largest);
    return ran && markIntProblem(problem) && checkIntegers(&expected, &largest, 1);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{1000, 1, 64}, {1, 1, 64}, {20011, 1, 256}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
