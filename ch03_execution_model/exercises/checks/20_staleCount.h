#include "counting.h"

__global__ void countAsInExercise19(const float *A, int *count, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && A[i] > 0.5f) atomicAdd(count, 1);
}

static bool attempt(Shape shape) { return countsLargeValues(shape, countOnGPU); }

int main(int argc, char **argv)
{
    const Shape shapes[] = {{60, 1, 0}, {1000, 1, 0}, {50000, 1, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
