#include "exercises/integers.h"

// The first nk - 1 keys are those of a. The outputs are the keys, and then the values.
static bool attempt(Shape shape)
{
    int n = shape.nx, aCount = shape.nk - 1, bCount = n - aCount;
    IntProblem problem = newIntProblem((size_t)2 * n, (size_t)2 * n, 1000);
    int *keys = problem.in, *values = keys + n;
    for (int i = 0; i < n; i++) {
        int left = (i < aCount ? aCount : n) - i;
        keys[i] = left <= 2 && n > 20     ? INT32_MAX
                  : i == 0 || i == aCount ? -2
                                          : keys[i - 1] + (keys[i] % 3 == 0);
    }
    for (int i = 0, j = aCount, k = 0; k < n; k++) {
        int from = j == n || (i < aCount && keys[i] <= keys[j]) ? i++ : j++;
        problem.expected[k] = keys[from], problem.expected[n + k] = values[from];
    }
    const int *parts[] = {keys, values, keys + aCount, values + aCount};
    int *d[4];
    for (int i = 0; i < 4; i++)
        d[i] = (int *)fencedCopy(parts[i], (i < 2 ? aCount : bCount) * sizeof(int));
    startIntProblem(&problem);
    mergePairs(problem.d_out, problem.d_out + n, d[0], d[1], aCount, d[2], d[3], bCount);
    bool right = ranCleanly();
    for (int i = 0; i < 4; i++)
        right = right && fencedRelease(d[i], NULL, (i < 2 ? aCount : bCount) * sizeof(int));
    right = right && fetchIntAnswer(problem) &&
            checkIntegers(problem.expected, problem.answer, problem.outputs) &&
            kernelsWrote(problem.expected, problem.outputs) && noThreadTouchedMoreThan(150);
    free(problem.in);
    return right;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {
        {12, 1, 0, 6}, {1, 1, 0, 1}, {30, 1, 0, 31}, {300, 1, 0, 4}, {4099, 1, 0, 2501}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
