#include "exercises/floats.h"
#include "exercises/recorded.h"

static bool attempt(Shape shape)
{
    int width = shape.nx, token = shape.ny * 2 / 3;
    FloatProblem problem = newFloatProblem(elementsOf(shape), 1, width, 100);
    memcpy(problem.expected, &problem.A[token * width], width * sizeof(float));
    narrowInput<__nv_bfloat16>(problem.A, &problem.bytesA);
    memcpy(problem.B, &token, sizeof token);
    startFloatProblem(&problem);
    cudaStream_t stream = beginRecording();
    launchEmbed(problem.d_out, (__nv_bfloat16 *)problem.d_A, (int *)problem.d_B, width, stream);
    return replayRecording(stream) && markFloatProblem(problem, 0, 0) && threadsShared(width) &&
           (width < 4096 || loadRequestsAtMost(width / 20));
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{24, 5, 0}, {8, 1, 0}, {576, 7, 0}, {16392, 3, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
