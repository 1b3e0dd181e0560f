#include "exercise.h"

static bool attempt(Shape shape)
{
    static bool told = false;
    if (!told && primerKernelsReachHostMemory())
        printNote("this GPU can read malloc memory, so the mistake is legal here and cannot show.\n"
                  "Most GPUs crash on it, and so does the emulator.");
    told = true;
    return solveFromHost(shape, addOnGPU);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{20, 1, 0}, {1, 1, 0}, {1025, 1, 0}, {5000, 1, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
