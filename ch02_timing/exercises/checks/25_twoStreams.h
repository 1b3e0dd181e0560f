#include "exercise.h"

static void launch(const float *d_A, const float *d_B, float *d_C, Shape shape)
{
    cudaStream_t streams[2];
    cudaEvent_t event;
    for (int i = 0; i < 2; i++) CHECK(cudaStreamCreate(&streams[i]));
    CHECK(cudaEventCreate(&event));
    twiceAPlusB(d_A, d_B, d_C, shape.nx, streams[0], streams[1], event);
    for (int i = 0; i < 2; i++) CHECK(cudaStreamDestroy(streams[i]));
    CHECK(cudaEventDestroy(event));
}

static bool attempt(Shape shape)
{
    Problem problem = newProblem(shape);
    for (size_t i = 0; i < problem.n; i++) problem.expected[i] = 2 * problem.A[i] + problem.B[i];
    return solveOnDevice(problem, shape, launch, 1);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{20, 1, 0}, {1, 1, 0}, {50000, 1, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
