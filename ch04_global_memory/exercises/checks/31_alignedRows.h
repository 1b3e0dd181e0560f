#include "exercise.h"

static bool attempt(Shape shape)
{
    int pitch = pitchFor(shape.nx);
    const char *fault =
        pitch < shape.nx                           ? "does not hold a row"
        : pitch * sizeof(float) % 32 != 0          ? "makes row 1 start in the middle of a sector"
        : (pitch - shape.nx) * sizeof(float) >= 32 ? "wastes a whole sector in each row"
                                                   : NULL;
    if (fault) printNote("a pitch of %d %s", pitch, fault);
    return !fault;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{13, 1, 0}, {1, 1, 0}, {16, 1, 0}, {1001, 1, 0}, {16777217, 1, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
