// What emulator/random.h declares.
#include "emulator/random.h"

#include "../runtime/runtime.h"

#include <stdatomic.h>

EmuXorwow emuSeedXorwow(unsigned long long seed)
{
    unsigned low = ((unsigned)seed ^ 0xAAD26B49) * 1099087573u;
    unsigned high = ((unsigned)(seed >> 32) ^ 0xF7DCEFDD) * 2591861531u;
    return (EmuXorwow){
        6615241 + low + high,
        {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
}

enum { WORDS = 5, BITS = 32 * WORDS, SUBSEQUENCE_POWER = 67, POWERS = SUBSEQUENCE_POWER + 64 };

// But for its counter, XORWOW only shifts and xors. So any number of steps is a matrix of bits,
// which holds what becomes of each bit of the state.
typedef struct {
    EmuXorwow imageOf[BITS];
} Jump;

static EmuXorwow jumped(const Jump *jump, EmuXorwow state)
{
    EmuXorwow result = {state.counter, {0}};
    for (int word = 0; word < WORDS; word++)
        for (unsigned bits = state.shifted[word]; bits; bits &= bits - 1)
            for (int i = 0; i < WORDS; i++)
                result.shifted[i] ^= jump->imageOf[32 * word + __builtin_ctz(bits)].shifted[i];
    return result;
}

// Entry p makes 2^p steps.
static const Jump *powersOfStep(void)
{
    static Jump powers[POWERS];
    static atomic_bool isReady;
    if (isReady) return powers;
    emuLock(EMU_KERNEL_LOCK);
    for (int power = 0; power < POWERS && !isReady; power++)
        for (int bit = 0; bit < BITS; bit++) {
            EmuXorwow *image = &powers[power].imageOf[bit];
            if (power > 0) {
                *image = jumped(&powers[power - 1], powers[power - 1].imageOf[bit]);
                continue;
            }
            image->shifted[bit / 32] = 1u << bit % 32;
            emuNextXorwow(image);
        }
    isReady = true;
    emuUnlock(EMU_KERNEL_LOCK);
    return powers;
}

EmuXorwow emuSkipXorwow(EmuXorwow state, unsigned long long subsequences,
                        unsigned long long numbers)
{
    state.counter += 362437 * (unsigned)numbers;
    for (; numbers; numbers &= numbers - 1)
        state = jumped(&powersOfStep()[__builtin_ctzll(numbers)], state);
    for (; subsequences; subsequences &= subsequences - 1)
        state = jumped(&powersOfStep()[SUBSEQUENCE_POWER + __builtin_ctzll(subsequences)], state);
    return state;
}

uint4 emuPhilox(unsigned long long seed, unsigned long long subsequence, unsigned long long block)
{
    uint4 words = {(unsigned)block, (unsigned)(block >> 32), (unsigned)subsequence,
                   (unsigned)(subsequence >> 32)};
    for (unsigned round = 0; round < 10; round++) {
        uint64_t first = 0xD2511F53ull * words.x, second = 0xCD9E8D57ull * words.z;
        unsigned lowKey = (unsigned)seed + round * 0x9E3779B9;
        unsigned highKey = (unsigned)(seed >> 32) + round * 0xBB67AE85;
        words = (uint4){(unsigned)(second >> 32) ^ words.y ^ lowKey, (unsigned)second,
                        (unsigned)(first >> 32) ^ words.w ^ highKey, (unsigned)first};
    }
    return words;
}

static const double FULL_TURN = 6.283185307179586;

float2 emuNormalFloats(unsigned first, unsigned second)
{
    float radius = sqrtf(-2 * logf(emuUniformFloat(first)));
    float angle = (float)FULL_TURN * emuUniformFloat(second);
    return (float2){radius * sinf(angle), radius * cosf(angle)};
}

double2 emuNormalDoubles(uint4 bits)
{
    double radius = sqrt(-2 * log(emuUniformDouble(bits.x, bits.y)));
    double angle = FULL_TURN * emuUniformDouble(bits.z, bits.w);
    return (double2){radius * sin(angle), radius * cos(angle)};
}
