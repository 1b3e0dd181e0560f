// MinGW's own fmaf rounds more than once, and so differs from a GPU's. This one takes its place.
#include <math.h>
#include <stdint.h>
#include <string.h>

// The product is exact in a double. The sum is made odd if it is inexact, which keeps the second
// rounding, to a float, from going astray.
float fmaf(float a, float b, float c)
{
    double product = (double)a * b, sum = product + c;
    double fromC = sum - product, lost = (product - (sum - fromC)) + (c - fromC);
    uint64_t bits;
    memcpy(&bits, &sum, sizeof bits);
    if (isfinite(sum) && lost != 0 && bits % 2 == 0) bits += (lost > 0) == (sum > 0) ? 1 : -1;
    memcpy(&sum, &bits, sizeof sum);
    return (float)sum;
}
