#include "counting.h"

int *newCounterAtZero(void)
{
    int *d_counter;
    CHECK(cudaMalloc(&d_counter, sizeof(int)));
    CHECK(cudaMemset(d_counter, 0, sizeof(int)));
    return d_counter;
}

static bool attempt(Shape shape) { return countsLargeValues(shape, countOnGPU); }

int main(int argc, char **argv)
{
    const Shape shapes[] = {{60, 1, 0}, {1000, 1, 0}, {50000, 1, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
