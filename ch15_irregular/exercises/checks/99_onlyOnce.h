#include "exercises/integers.h"

// The answer is how often each vertex is listed, plus 2 if it is marked.
static bool attempt(Shape shape)
{
    int edges = shape.nx, vertices = edges / 4 + 2, count;
    IntProblem problem = newIntProblem(edges, vertices, vertices);
    int *isSeen = (int *)hostMalloc(vertices * sizeof(int)),
        *times = (int *)hostMalloc(vertices * sizeof(int));
    for (int v = 0; v < vertices; v++) isSeen[v] = v % 3 == 2, problem.expected[v] = 2 * isSeen[v];
    for (int e = 0; e < edges; e++) problem.expected[problem.in[e]] = 3 - isSeen[problem.in[e]];
    int *d_isSeen = (int *)fencedCopy(isSeen, vertices * sizeof(int)), *d_count = newCounter();
    startIntProblem(&problem);
    interleaveAtomics();
    mark<<<blocksFor(edges, shape.block.x), shape.block>>>(problem.d_out, d_count, d_isSeen,
                                                           problem.d_in, edges);
    bool right = fetchIntAnswer(problem) && fetchCounter(d_count, &count) &&
                 fencedRelease(d_isSeen, isSeen, vertices * sizeof(int));
    for (int v = 0; right && v < vertices; v++) times[v] = 2 * isSeen[v];
    for (int i = 0; right && i < count; i++) {
        right = i < vertices && problem.answer[i] >= 0 && problem.answer[i] < vertices;
        if (right) times[problem.answer[i]]++;
        if (!right)
            printNote("the count is %d, but place %d of the list holds no vertex", count, i);
    }
    for (int v = 0; right && v < vertices; v++) {
        right = times[v] == problem.expected[v];
        if (!right)
            printNote("vertex %d is listed %d times and has isSeen = %d. That should be %d and %d",
                      v, times[v] - 2 * isSeen[v], isSeen[v], problem.expected[v] % 2,
                      problem.expected[v] / 2);
    }
    free(problem.in);
    free(isSeen);
    free(times);
    return right;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{20, 1, dim3(32)}, {1, 1, dim3(32)}, {5003, 1, dim3(128)}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
