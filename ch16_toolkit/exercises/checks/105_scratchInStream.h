#include "exercises/integers.h"

// The second call takes the result of the first, and so gives nine times the input.
static bool attempt(Shape shape)
{
    int n = shape.nx, *d_between = (int *)fencedCopy(NULL, n * sizeof(int));
    IntProblem problem = newIntProblem(n, n, 1000);
    cudaStream_t stream;
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    startIntProblem(&problem);
    CHECK(cudaDeviceSynchronize());
    watchHostWork();
    tripleAndReverse(d_between, problem.d_in, n, stream);
    tripleAndReverse(problem.d_out, d_between, n, stream);
    bool right = ranCleanly() && hostQueuedWithoutWaiting() && hostFreedAll();
    CHECK(cudaStreamDestroy(stream));
    for (int i = 0; i < n; i++) problem.expected[i] = 3 * problem.in[n - 1 - i];
    int *between = (int *)hostMalloc(n * sizeof(int));
    right = right && fencedRelease(d_between, between, n * sizeof(int)) &&
            checkIntegers(problem.expected, between, n);
    free(between);
    for (int i = 0; i < n; i++) problem.expected[i] = 9 * problem.in[i];
    return markIntProblem(problem) && right;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{10, 1, 0}, {1, 1, 0}, {1031, 1, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
