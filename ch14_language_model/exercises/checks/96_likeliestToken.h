#include "exercises/floats.h"
#include "exercises/recorded.h"

// The first of the largest is at place nk - 1.
static bool attempt(Shape shape)
{
    int n = shape.nx, first = shape.nk - 1, found = -1;
    FloatProblem problem = newFloatProblem(n, 1, 1, 9);
    float largest = n % 2 ? -20.5f : 20.5f;
    for (int i = 0; i < n; i++)
        problem.A[i] = i == first || (i > first && (i - first) % 3 == 0) ? largest
                       : i % 5 == 0 ? -INFINITY
                                    : largest - 0.25f - fabsf(problem.A[i]);
    startFloatProblem(&problem);
    cudaStream_t stream = beginRecording();
    launchArgmax((int *)problem.d_out, problem.d_A, n, stream);
    bool ran = replayRecording(stream) && fencedRelease(problem.d_A, NULL, problem.bytesA) &&
               fencedRelease(problem.d_B, NULL, problem.bytesB) &&
               fencedRelease(problem.d_out, &found, sizeof found);
    if (ran && found != first) printNote("the token should be %d, and is %d", first, found);
    bool right = ran && found == first && kernelsRead(problem.A, n) && threadsShared(n);
    free(problem.A);
    return right;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{11, 1, 0, 4},   {1, 1, 0, 1},       {300, 1, 0, 300},
                            {4001, 1, 0, 1}, {5000, 1, 0, 1023}, {49153, 1, 0, 40130}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
