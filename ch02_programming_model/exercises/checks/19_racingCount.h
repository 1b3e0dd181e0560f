#include "counting.h"

static bool attempt(Shape shape) { return countsLargeValues(shape, countOnGPU); }

int main(int argc, char **argv)
{
    const Shape shapes[] = {{60, 1, 0}, {1000, 1, 0}, {50000, 1, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
