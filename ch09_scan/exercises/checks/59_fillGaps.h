#include "exercises/integers.h"
#include "exercises/techniques.h"

__global__ void fillInEachWarp(const int *in, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = fillGaps(in[i]);
}

// The first warp has one reading, in lane 0. Later warps have ever more of them.
static bool attempt(Shape shape)
{
    IntProblem problem = newIntProblem(shape.nx, shape.nx, 32000);
    for (int i = 0; i < shape.nx; i++) {
        int *value = &problem.in[i];
        *value = i == 0 ? 7 : *value % 32 < i / 32 ? *value / 32 - 500 : 0;
        problem.expected[i] = *value != 0 || i % 32 == 0 ? *value : problem.expected[i - 1];
    }
    startIntProblem(&problem);
    fillInEachWarp<<<shape.nx / shape.block.x, shape.block>>>(problem.d_in, problem.d_out);
    return markIntProblem(problem) && usedShuffles() && usedNoSharedMemory() &&
           noThreadTouchedMoreThan(3);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{32, 1, 32}, {1024, 1, 128}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
