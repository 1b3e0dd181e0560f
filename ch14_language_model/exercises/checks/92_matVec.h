#include "exercises/floats.h"
#include "exercises/recorded.h"

static bool attempt(Shape shape)
{
    int rows = shape.ny, cols = shape.nx;
    FloatProblem problem = newFloatProblem(elementsOf(shape), cols, rows, 9);
    for (int col = 0; col < cols; col++)
        problem.B[col] = 29 * problem.B[col] + 1; // too long for 16 bits
    for (size_t i = 0; i < elementsOf(shape); i++)
        problem.expected[i / cols] += problem.A[i] * problem.B[i % cols];
    narrowInput<__nv_bfloat16>(problem.A, &problem.bytesA);
    startFloatProblem(&problem);
    cudaStream_t stream = beginRecording();
    launchMatVec(problem.d_out, (__nv_bfloat16 *)problem.d_A, problem.d_B, rows, cols, stream);
    return replayRecording(stream) && markFloatProblem(problem, 0, 0) &&
           threadsShared(elementsOf(shape)) &&
           (cols != 512 || loadSectorsAtMost(elementsOf(shape) * 7 / 10));
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{24, 5, 0}, {8, 1, 0}, {512, 67, 0}, {2056, 3, 0}, {8, 1101, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
