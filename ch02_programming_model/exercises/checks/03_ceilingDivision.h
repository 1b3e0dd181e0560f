#include "exercise.h"

__global__ void sumArrays(const float *A, const float *B, float *C, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) C[i] = A[i] + B[i];
}

static void launch(const float *d_A, const float *d_B, float *d_C, Shape shape)
{
    sumArrays<<<blocksNeeded(shape.nx, (int)shape.block.x), shape.block>>>(d_A, d_B, d_C, shape.nx);
}

static bool attempt(Shape shape)
{
    int blocks = blocksNeeded(shape.nx, (int)shape.block.x),
        fewest = (int)blocksFor(shape.nx, shape.block.x);
    if (blocks != fewest)
        printNote("%d blocks are too %s", blocks, blocks < fewest ? "few" : "many");
    if (shape.nx > 1 << 20) return blocks == fewest; // too many elements for a float, or to try out
    return blocks <= fewest && solveOnDevice(newProblem(shape), shape, launch, 1) &&
           blocks == fewest;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{20, 1, 8},  {24, 1, 8},         {1, 1, 256},          {1025, 1, 1024},
                            {997, 1, 1}, {16777217, 1, 256}, {2000000001, 1, 1000}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
