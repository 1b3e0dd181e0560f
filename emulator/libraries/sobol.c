// What emulator/sobol.h declares, and cuRAND's tables of directions.
#include "emulator/sobol.h"

#include "../runtime/runtime.h"
#include "curand.h"
#include "emulator/inverseErfc.h"
#include "emulator/random.h"

// From Joe and Kuo, "Constructing Sobol Sequences with Better Two-Dimensional Projections" (2008).
// A dimension has a primitive polynomial, with a bit for each coefficient, and its first
// directions.
static const struct {
    unsigned char polynomial, first[6];
} dimensions[] = {
    {1, {0}},
    {3, {1}},
    {7, {1, 3}},
    {11, {1, 3, 1}},
    {13, {1, 1, 1}},
    {19, {1, 1, 3, 3}},
    {25, {1, 3, 5, 13}},
    {37, {1, 1, 5, 5, 17}},
    {41, {1, 1, 5, 5, 5}},
    {47, {1, 1, 7, 11, 19}},
    {55, {1, 1, 5, 1, 1}},
    {59, {1, 1, 1, 3, 11}},
    {61, {1, 3, 5, 5, 31}},
    {67, {1, 3, 3, 9, 7, 49}},
    {91, {1, 1, 1, 15, 21, 21}},
    {97, {1, 3, 1, 13, 27, 49}},
};
enum { DIMENSIONS = sizeof dimensions / sizeof *dimensions };

void emuRefuseSobolDimension(void)
{
    emuFatal("of the dimensions of cuRAND's Sobol sequences there are only the first %d",
             DIMENSIONS);
}

void emuSobolDirections(unsigned dimension, unsigned long long directions[64])
{
    if (dimension >= DIMENSIONS) emuRefuseSobolDimension();
    unsigned polynomial = dimensions[dimension].polynomial;
    int degree = 31 - __builtin_clz(polynomial);
    for (int bit = 0; bit < 64; bit++) {
        if (degree < 1 || bit < degree) {
            directions[bit] = (degree ? dimensions[dimension].first[bit] : 1ull) << (63 - bit);
            continue;
        }
        directions[bit] = directions[bit - degree] >> degree;
        for (int back = 1; back <= degree; back++)
            if (polynomial >> (degree - back) & 1) directions[bit] ^= directions[bit - back];
    }
}

// The tables are as long as cuRAND's, so that a program may copy them whole. The dimensions that
// the emulator lacks stay zero, and curand_init refuses those.
curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t **vectors,
                                           curandDirectionVectorSet_t set)
{
    static curandDirectionVectors64_t table[EMU_MOST_SOBOL_DIMENSIONS];
    if (set != CURAND_DIRECTION_VECTORS_64_JOEKUO6) return CURAND_STATUS_OUT_OF_RANGE;
    for (unsigned each = 0; each < DIMENSIONS; each++) emuSobolDirections(each, table[each]);
    *vectors = table;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t **vectors,
                                           curandDirectionVectorSet_t set)
{
    static curandDirectionVectors32_t table[EMU_MOST_SOBOL_DIMENSIONS];
    if (set != CURAND_DIRECTION_VECTORS_32_JOEKUO6) return CURAND_STATUS_OUT_OF_RANGE;
    for (unsigned each = 0; each < DIMENSIONS; each++) {
        curandDirectionVectors64_t wide;
        emuSobolDirections(each, wide);
        for (int bit = 0; bit < 32; bit++) table[each][bit] = (unsigned)(wide[bit] >> 32);
    }
    *vectors = table;
    return CURAND_STATUS_SUCCESS;
}

double emuSobolUniform(unsigned long long number, int width, bool isDouble)
{
    if (!isDouble) return emuUniformFloat((unsigned)(number >> 32));
    return width == 32 ? (double)((number >> 32) + 1) * 0x1p-32
                       : (double)(number >> 11) * 0x1p-53 + 0x1p-54;
}

// Pairs, as Box and Muller need them, would spoil the even spread. So each number is taken as a
// quantile. The upper half is mirrored, to keep the precision of its tail.
double emuSobolNormal(unsigned long long number, int width, bool isDouble)
{
    int kept = width == 64 && isDouble ? 53 : 32;
    bool isUpper = number >> (64 - kept) > 1ull << (kept - 1);
    double quantile = ldexp((double)((isUpper ? ~number : number) >> (64 - kept)) + 0.5, -kept);
    return (isUpper ? 1 : -1) * sqrt(2) * emuInverseOfErfc(2 * quantile);
}
