#include "exercises/integers.h"
#include "exercises/techniques.h"

static bool attempt(Shape shape)
{
    IntProblem problem = newIntProblem(elementsOf(shape), shape.ny, 1000);
    for (int row = 0; row < shape.ny; row++) {
        int *own = &problem.in[row * 16], largest = INT32_MIN, smallest = INT32_MAX;
        for (int i = 0; i < 16; i++) {
            own[i] += row % 2 ? -2000 : 1;
            largest = own[i] > largest ? own[i] : largest;
            smallest = own[i] < smallest ? own[i] : smallest;
        }
        problem.expected[row] = largest - smallest;
    }
    startIntProblem(&problem);
    spreadOfRows<<<blocksFor(elementsOf(shape), shape.block.x), shape.block>>>(
        problem.d_out, problem.d_in, shape.ny);
    return markIntProblem(problem) && noThreadTouchedMoreThan(3) && usedNoSharedMemory() &&
           usedNoAtomics();
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{16, 3, dim3(64)}, {16, 1, dim3(32)}, {16, 301, dim3(128)}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
