#include "exercises/integers.h"

static bool attempt(Shape shape)
{
    const int chunks = 4, n = chunks * shape.nx;
    IntProblem problem = newIntProblem(n, chunks, 1000);
    for (int i = 0; i < n; i++) problem.expected[i / shape.nx] += problem.in[i];
    int *h_A, *h_sums;
    cudaStream_t streams[chunks];
    CHECK(cudaMallocHost(&h_A, n * sizeof(int)));
    CHECK(cudaMallocHost(&h_sums, chunks * sizeof(int)));
    for (int c = 0; c < chunks; c++) CHECK(cudaStreamCreate(&streams[c]));
    memcpy(h_A, problem.in, n * sizeof(int));
    memset(h_sums, 0xFF, chunks * sizeof(int));
    memset(problem.in, 0xFF, n * sizeof(int)); // so that the copies in are needed
    startIntProblem(&problem);

    watchHostWork();
    sumEachChunk(h_A, problem.d_in, problem.d_out, h_sums, shape.nx, streams);
    bool right = checkIntegers(problem.expected, h_sums, chunks) && hostChainedAtMost(4);
    right &= markIntProblem(problem);
    for (int c = 0; c < chunks; c++) CHECK(cudaStreamDestroy(streams[c]));
    CHECK(cudaFreeHost(h_A));
    CHECK(cudaFreeHost(h_sums));
    return right;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{20, 1, 0}, {1, 1, 0}, {1031, 1, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
