#include "exercises/integers.h"

static bool attempt(Shape shape)
{
    const int n = shape.nx, rounds = 6;
    IntProblem problem = newIntProblem(n, n, 1000);
    for (int round = 0; round < rounds; round++)
        for (int i = 0; i < n; i++) problem.expected[i] += problem.in[i] ^ round;
    int *d_buffers[2];
    cudaStream_t streams[2];
    cudaEvent_t filled[2], used[2];
    for (int b = 0; b < 2; b++) {
        CHECK(cudaMalloc(&d_buffers[b], n * sizeof(int)));
        CHECK(cudaStreamCreate(&streams[b]));
        CHECK(cudaEventCreate(&filled[b]));
        CHECK(cudaEventCreate(&used[b]));
    }
    startIntProblem(&problem);
    CHECK(cudaMemset(problem.d_out, 0, n * sizeof(int)));
    CHECK(cudaDeviceSynchronize());

    watchHostWork();
    addRounds(problem.d_in, d_buffers, problem.d_out, n, rounds, streams[0], streams[1], filled,
              used);
    bool overlaps = hostQueuedWithoutWaiting() && hostChainedAtMost(rounds + 1);
    bool right = markIntProblem(problem);
    for (int b = 0; b < 2; b++) {
        CHECK(cudaFree(d_buffers[b]));
        CHECK(cudaStreamDestroy(streams[b]));
        CHECK(cudaEventDestroy(filled[b]));
        CHECK(cudaEventDestroy(used[b]));
    }
    return overlaps && right;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{20, 1, 0}, {1, 1, 0}, {5003, 1, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
