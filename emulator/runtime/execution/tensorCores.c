// The tensor cores' arithmetic, as an H100 does it. Products are exact. They and the old sum are
// cut off 25 bits below the largest exponent among them, and added. A float result is cut off too.
#include "tensorCores.h"

#include "emulator/halves.h"

#include <float.h>
#include <math.h>

enum { KEPT_BITS = 25, TF32_UNUSED_BITS = 0x1FFF };

double emuReadNumber(const void *element, EmuNumber number)
{
    switch (number) {
    case EMU_HALF: return emuWidenHalf(*(const uint16_t *)element);
    case EMU_BFLOAT: return emuWidenNarrow(*(const uint16_t *)element, EMU_BFLOAT_FRACTION);
    case EMU_FLOAT: return *(const float *)element;
    case EMU_DOUBLE: return *(const double *)element;
    case EMU_INT8: return *(const int8_t *)element;
    case EMU_UINT8: return *(const uint8_t *)element;
    case EMU_INT: return *(const int32_t *)element;
    default: {
        union {
            float value;
            uint32_t bits;
        } tf32 = {*(const float *)element};
        tf32.bits &= ~(uint32_t)TF32_UNUSED_BITS;
        return tf32.value;
    }
    }
}

static float cutToFloat(double value)
{
    if (!(fabs(value) < 0x1p128)) return (float)(value * INFINITY);
    float rounded = (float)value;
    return fabsf(rounded) > fabs(value) ? nextafterf(rounded, 0) : rounded;
}

void emuWriteNumber(void *element, EmuNumber number, double value)
{
    if (number == EMU_HALF) *(uint16_t *)element = emuRoundToHalf(value, FE_TONEAREST);
    if (number == EMU_DOUBLE) *(double *)element = value;
    if (number == EMU_INT) *(uint32_t *)element = (uint32_t)(int64_t)value;
    if (number == EMU_FLOAT) *(float *)element = cutToFloat(value);
}

// The power of two that the number's exponent field stands for.
static double scaleOf(double value, EmuNumber number)
{
    union {
        double value;
        uint64_t bits;
    } power = {value};
    power.bits &= 0x7FFull << 52;
    double least = number == EMU_HALF ? 0x1p-14 : FLT_MIN;
    return value == 0 ? 0 : power.value < least ? least : power.value;
}

// B's column has its elements `step` apart.
static double addFloats(double sum, double scale, const double *a, const double *scalesA,
                        const double *b, const double *scalesB, size_t step, unsigned count)
{
    double plain = sum;
    for (unsigned k = 0; k < count; k++) {
        double own = scalesA[k] * scalesB[k * step];
        scale = own > scale ? own : scale;
        plain += a[k] * b[k * step];
    }
    if (scale == 0 || !isfinite(plain)) return plain + 0.0;
    double toUnits = (1 << KEPT_BITS) / scale;
    int64_t units = (int64_t)(sum * toUnits);
    for (unsigned k = 0; k < count; k++) units += (int64_t)(a[k] * b[k * step] * toUnits);
    return (double)units / toUnits;
}

static double saturated(double value, EmuNumber number)
{
    if (number == EMU_INT) return fmin(fmax(value, INT32_MIN), INT32_MAX);
    double most = number == EMU_HALF ? 65504 : FLT_MAX;
    return isnan(value) ? 0 : fmin(fmax(value, -most), most);
}

void emuAddProduct(Matrix *sums, const Matrix *a, const Matrix *b, EmuNumber result, bool saturates)
{
    size_t inner = a->columns, columns = b->columns;
    size_t together = a->number == EMU_TF32 ? 4 : inner; // products before a rounding
    static _Thread_local double scalesA[MOST_IN_FRAGMENT], scalesB[MOST_IN_FRAGMENT];
    for (size_t i = 0; i < a->rows * inner; i++) scalesA[i] = scaleOf(a->values[i], a->number);
    for (size_t i = 0; i < inner * columns; i++) scalesB[i] = scaleOf(b->values[i], b->number);
    for (size_t y = 0; y < a->rows; y++)
        for (size_t x = 0; x < columns; x++) {
            double *sum = &sums->values[y * columns + x];
            const double *row = &a->values[y * inner], *column = &b->values[x];
            if (result == EMU_INT || result == EMU_DOUBLE)
                for (size_t k = 0; k < inner; k++) *sum = fma(row[k], column[k * columns], *sum);
            else
                for (size_t k = 0; k < inner; k += together) {
                    if (k > 0) *sum = cutToFloat(*sum);
                    *sum = addFloats(*sum, scaleOf(*sum, sums->number), row + k,
                                     &scalesA[y * inner + k], column + k * columns,
                                     &scalesB[k * columns + x], columns, (unsigned)together);
                }
            if (saturates) *sum = saturated(*sum, result);
        }
}
