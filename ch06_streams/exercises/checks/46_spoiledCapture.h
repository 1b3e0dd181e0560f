#include "exercises/integers.h"

static bool launchesRightly(cudaGraphExec_t ready, int *h_in, const int *h_out, int n,
                            cudaStream_t stream)
{
    IntProblem problem = newIntProblem(n, n, 1 << 30);
    for (int i = 0; i < n; i++) problem.expected[i] = -problem.in[i];
    memcpy(h_in, problem.in, n * sizeof(int));
    watchThreads();
    CHECK(cudaGraphLaunch(ready, stream));
    bool right = ranCleanly() && checkIntegers(problem.expected, h_out, n) &&
                 kernelsWrote(problem.expected, n);
    free(problem.in);
    return right;
}

static bool attempt(Shape shape)
{
    size_t bytes = shape.nx * sizeof(int);
    int *h_in, *h_out, *d_A = (int *)fencedCopy(NULL, bytes);
    cudaStream_t stream;
    CHECK(cudaMallocHost(&h_in, bytes));
    CHECK(cudaMallocHost(&h_out, bytes));
    CHECK(cudaStreamCreate(&stream));
    memset(h_in, 0, bytes);
    memset(h_out, 0xFF, bytes);

    cudaGraph_t graph = captureNegation(h_in, d_A, h_out, shape.nx, stream);
    cudaGraphExec_t ready;
    CHECK(cudaGraphInstantiate(&ready, graph, 0));
    bool right = true;
    for (int launch = 0; right && launch < 3; launch++)
        right = launchesRightly(ready, h_in, h_out, shape.nx, stream);

    CHECK(cudaGraphExecDestroy(ready));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaStreamDestroy(stream));
    CHECK(cudaFreeHost(h_in));
    CHECK(cudaFreeHost(h_out));
    return fencedRelease(d_A, NULL, bytes) && right;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{20, 1, 0}, {1, 1, 0}, {1031, 1, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
