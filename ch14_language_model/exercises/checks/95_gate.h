#include "exercises/floats.h"
#include "exercises/recorded.h"

static bool attempt(Shape shape)
{
    int hidden = shape.nx;
    FloatProblem problem = newFloatProblem((size_t)2 * hidden, 1, hidden, 9);
    for (size_t i = 0; i < (size_t)hidden; i++) {
        double gate = problem.A[2 * i] *= i % 7 == 6 ? 40 : 0.5f;
        problem.expected[i] = (float)(problem.A[2 * i + 1] * gate / (1 + exp(-gate)));
    }
    startFloatProblem(&problem);
    cudaStream_t stream = beginRecording();
    launchSwiglu(problem.d_out, problem.d_A, hidden, stream);
    return replayRecording(stream) && markFloatProblem(problem, 1e-6, 1e-4) &&
           threadsShared(hidden) && (hidden < 4096 || loadRequestsAtMost(hidden / 24));
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{24, 1, 0}, {8, 1, 0}, {14344, 1, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
