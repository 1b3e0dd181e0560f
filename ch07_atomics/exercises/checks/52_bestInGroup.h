#include "exercises/integers.h"

static bool attempt(Shape shape)
{
    const int n = shape.nx, groups = n % 1000, blocks = 3;
    IntProblem problem = newIntProblem(n, groups, 1000000);
    int *groupOf = problem.in, *scores = (int *)hostMalloc(n * sizeof(int));
    for (int g = 0; g < groups; g++) problem.expected[g] = problem.answer[g] = INT_MIN;
    for (int i = 0; i < n; i++) {
        scores[i] = groupOf[i] / 1000 + i; // rising, so that the best keeps changing
        int g = groupOf[i] %= groups;
        if (g % 2 == 0) scores[i] -= 2000000;
        if (scores[i] > problem.expected[g]) problem.expected[g] = scores[i];
    }
    int *d_scores = (int *)fencedCopy(scores, n * sizeof(int));
    free(scores);
    startIntProblem(&problem);
    CHECK(cudaMemcpy(problem.d_out, problem.answer, groups * sizeof(int), cudaMemcpyHostToDevice));
    interleaveAtomics();
    bestInGroup<<<blocks, shape.block, groups * sizeof(int)>>>(problem.d_in, d_scores, n,
                                                               problem.d_out, groups);
    bool ran = ranCleanly() && fencedRelease(d_scores, NULL, n * sizeof(int));
    return ran && markIntProblem(problem) && kernelsWroteAtMost((size_t)blocks * groups) &&
           noThreadTouchedMoreThan(4 * (size_t)(n + groups) / shape.block.x + 16);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{1007, 1, 64}, {1, 1, 64}, {701, 1, 256}, {12301, 1, 128}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
