// The inverse of erfc, which the host's maths library lacks.
#pragma once

#include <math.h>

// Newton's steps on the logarithm, which stays straight far into the tail.
static inline double emuInverseOfErfc(double y)
{
    const double halfRootOfPi = 0.886226925452758;
    if (!(y > 0 && y < 2)) return y == 0 ? INFINITY : y == 2 ? -INFINITY : NAN;
    if (y > 1) return -emuInverseOfErfc(2 - y);
    double x = sqrt(-log(y));
    for (int step = 0; step < 8; step++)
        x += log(erfc(x) / y) * erfc(x) * exp(x * x / 2) * exp(x * x / 2) * halfRootOfPi;
    return x;
}
