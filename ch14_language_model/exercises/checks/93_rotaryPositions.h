#include "exercises/floats.h"
#include "exercises/recorded.h"

static bool attempt(Shape shape)
{
    int headDim = shape.nx, pairs = headDim / 2, position = shape.nk - 1;
    size_t n = elementsOf(shape);
    FloatProblem problem = newFloatProblem(n, (size_t)(position + 2) * headDim, n, 9);
    for (size_t i = 0; i < n; i++) {
        int d = (int)(i % headDim);
        const float *angle = &problem.B[position * headDim + 2 * (d % pairs)];
        problem.expected[i] = problem.A[i] * angle[0] +
                              (d < pairs ? -problem.A[i + pairs] : problem.A[i - pairs]) * angle[1];
    }
    int *d_position = (int *)fencedCopy(&position, sizeof position);
    startFloatProblem(&problem);
    CHECK(cudaMemcpy(problem.d_out, problem.A, problem.bytesA, cudaMemcpyHostToDevice));
    cudaStream_t stream = beginRecording();
    launchRotate(problem.d_out, (float2 *)problem.d_B, d_position, shape.ny, headDim, stream);
    return replayRecording(stream) && fencedRelease(d_position, NULL, sizeof position) &&
           markFloatProblem(problem, 0, 0) && noThreadTouchedMoreThan(8);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {
        {8, 3, 0, 3}, {8, 1, 0, 1}, {64, 12, 0, 40}, {256, 9, 0, 2}, {40, 41, 0, 5}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
