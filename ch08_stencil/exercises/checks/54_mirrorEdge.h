#include "exercises/integers.h"

__global__ void weightedSum(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    if (i >= n) return;
    for (int k = -4; k <= 4; k++) sum += (k + 5) * in[mirrorIndex(i + k, n)];
    out[i] = sum;
}

// Walks `distance` elements from i, and turns round at each end.
static int walkFrom(int i, int distance, int n)
{
    for (int step = distance < 0 ? -1 : 1, left = abs(distance); left > 0 && n > 1; left--) {
        if (i + step < 0 || i + step >= n) step = -step;
        i += step;
    }
    return i;
}

static bool attempt(Shape shape)
{
    int n = shape.nx;
    IntProblem problem = newIntProblem(n, n, 1000000);
    for (int i = 0; i < n; i++)
        for (int k = -4; k <= 4; k++)
            problem.expected[i] += (k + 5) * problem.in[walkFrom(i, k, n)];
    startIntProblem(&problem);
    weightedSum<<<blocksFor(n, shape.block.x), shape.block>>>(problem.d_in, problem.d_out, n);
    return markIntProblem(problem);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{100, 1, 64}, {5, 1, 64}, {3, 1, 64}, {2, 1, 64}, {1, 1, 64}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
