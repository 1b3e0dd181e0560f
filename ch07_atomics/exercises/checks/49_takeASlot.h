#include "exercises/integers.h"

static int compareInts(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static bool attempt(Shape shape)
{
    int n = shape.nx, odd = 0, count, *d_count = newCounter();
    IntProblem problem = newIntProblem(n, n, 1000000);
    problem.in[n - 1] |= 1;
    for (int i = 0; i < n; i++)
        if (problem.in[i] % 2 != 0) problem.expected[odd++] = problem.in[i];
    startIntProblem(&problem);
    interleaveAtomics();
    collectOdd<<<blocksFor(n, shape.block.x), shape.block>>>(problem.d_in, n, problem.d_out,
                                                             d_count);
    bool right =
        fetchIntAnswer(problem) && fetchCounter(d_count, &count) && checkIntegers(&odd, &count, 1);
    if (right) {
        qsort(problem.expected, odd, sizeof(int), compareInts);
        qsort(problem.answer, odd, sizeof(int), compareInts);
        right = checkIntegers(problem.expected, problem.answer, odd);
    }
    free(problem.in);
    return right && threadsShared(n);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{200, 1, 64}, {1, 1, 64}, {12007, 1, 256}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
