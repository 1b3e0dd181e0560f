// cuRAND's Sobol sequences in kernels.
#pragma once

#include "sobol.h"

#include <math.h>

namespace emuDetail
{
// It has the size of a GPU's.
template <class Word> struct SobolState {
    typedef Word Number;
    enum { WIDTH = 8 * sizeof(Word) };
    Word index, number, unused, directions[WIDTH];
};
} // namespace emuDetail

typedef emuDetail::SobolState<unsigned> curandStateSobol32, curandStateSobol32_t;
typedef emuDetail::SobolState<unsigned long long> curandStateSobol64, curandStateSobol64_t;

template <class Word>
void skipahead(typename emuDetail::SobolState<Word>::Number numbers,
               emuDetail::SobolState<Word> *state)
{
    unsigned long long changed = emuGrayCode(state->index);
    state->index += numbers;
    for (changed ^= emuGrayCode(state->index); changed; changed &= changed - 1)
        state->number ^= state->directions[__builtin_ctzll(changed)];
}

template <class Word>
void curand_init(const Word *directions, typename emuDetail::SobolState<Word>::Number offset,
                 emuDetail::SobolState<Word> *state)
{
    if (directions[0] == 0) emuRefuseSobolDimension();
    state->index = state->number = state->unused = 0;
    for (int bit = 0; bit < state->WIDTH; bit++) state->directions[bit] = directions[bit];
    skipahead(offset, state);
}

template <class Word> Word curand(emuDetail::SobolState<Word> *state)
{
    Word number = state->number;
    skipahead(1, state);
    return number;
}

#define EMU_SOBOL_DISTRIBUTIONS(ending, T)                                                      \
    template <class Word> T curand_uniform##ending(emuDetail::SobolState<Word> *state)          \
    {                                                                                           \
        unsigned long long number = curand(state);                                              \
        return (T)emuSobolUniform(number << (64 - state->WIDTH), state->WIDTH, sizeof(T) == 8); \
    }                                                                                           \
    template <class Word> T curand_normal##ending(emuDetail::SobolState<Word> *state)           \
    {                                                                                           \
        unsigned long long number = curand(state);                                              \
        return (T)emuSobolNormal(number << (64 - state->WIDTH), state->WIDTH, sizeof(T) == 8);  \
    }                                                                                           \
    template <class Word>                                                                       \
    T curand_log_normal##ending(emuDetail::SobolState<Word> *state, T mean, T deviation)        \
    {                                                                                           \
        return (T)exp(mean + deviation * curand_normal##ending(state));                         \
    }
EMU_SOBOL_DISTRIBUTIONS(, float)
EMU_SOBOL_DISTRIBUTIONS(_double, double)
