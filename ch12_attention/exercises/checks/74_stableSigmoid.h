#include "exercises/floats.h"

__global__ void applySigmoid(const float *in, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = sigmoid(in[i]);
}

static bool attempt(Shape shape)
{
    FloatProblem problem = newFloatProblem(shape.nx, 1, shape.nx, 20 * shape.nx);
    for (int i = 0; i < shape.nx; i++) {
        problem.A[i] /= 100;
        problem.expected[i] = (float)(1 / (1 + exp(-(double)problem.A[i])));
    }
    startFloatProblem(&problem);
    applySigmoid<<<blocksFor(shape.nx, 128), shape.block>>>(problem.d_A, problem.d_out, shape.nx);
    return markFloatProblem(problem, 1e-35, 2e-5);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{50, 1, dim3(128)}, {1000, 1, dim3(128)}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
