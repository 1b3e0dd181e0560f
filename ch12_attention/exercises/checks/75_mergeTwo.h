#include "exercises/floats.h"

__global__ void mergeAll(const Part *a, const Part *b, Part *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = merge(a[i], b[i]);
}

static bool attempt(Shape shape)
{
    int n = shape.nx;
    FloatProblem problem = newFloatProblem((size_t)2 * n, (size_t)2 * n, (size_t)2 * n, 150);
    Part *parts = (Part *)problem.A, *expected = (Part *)problem.expected;
    for (int i = 0; i < 2 * n; i++) {
        bool isEmpty = i < n ? i % 5 == 4 : (i - n) % 3 == 2;
        parts[i] = {isEmpty ? -INFINITY : parts[i].largest / (n < 100 ? 50.0f : 1),
                    isEmpty ? 0 : fabsf(parts[i].sum) + 1};
    }
    for (int i = 0; i < n; i++) {
        expected[i].largest = fmaxf(parts[i].largest, parts[n + i].largest);
        for (int which = i; which < 2 * n; which += n)
            if (parts[which].sum > 0)
                expected[i].sum += (float)(parts[which].sum *
                                           exp((double)parts[which].largest - expected[i].largest));
    }
    startFloatProblem(&problem);
    mergeAll<<<blocksFor(n, 128), shape.block>>>((Part *)problem.d_A, (Part *)problem.d_B,
                                                 (Part *)problem.d_out, n);
    return markFloatProblem(problem, 0, 1e-5);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{14, 1, dim3(128)}, {300, 1, dim3(128)}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
