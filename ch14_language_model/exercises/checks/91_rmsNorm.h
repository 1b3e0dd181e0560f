#include "exercises/floats.h"
#include "exercises/recorded.h"

static bool attempt(Shape shape)
{
    int width = shape.nx;
    float epsilon = width == 576 ? 1e-3f : 1e-5f;
    FloatProblem problem = newFloatProblem(width, width, width, 9);
    double squares = 0;
    for (int i = 0; i < width; i++) {
        problem.A[i] = (problem.A[i] + 2.5f) / (width == 576 ? 256.0f : 1); // then epsilon counts
        squares += (double)problem.A[i] * problem.A[i];
    }
    for (int i = 0; i < width; i++)
        problem.expected[i] =
            (float)(problem.A[i] * problem.B[i] / sqrt(squares / width + epsilon));
    narrowInput<__nv_bfloat16>(problem.B, &problem.bytesB);
    startFloatProblem(&problem);
    cudaStream_t stream = beginRecording();
    launchRmsNorm(problem.d_out, problem.d_A, (__nv_bfloat16 *)problem.d_B, width, epsilon, stream);
    return replayRecording(stream) && markFloatProblem(problem, 1e-5, 1e-4) &&
           noThreadReread(problem.d_A, problem.bytesA, "x") && threadsShared(width);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{24, 1, 0}, {8, 1, 0}, {576, 1, 0}, {16384, 1, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
