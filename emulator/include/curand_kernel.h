// The CPU emulator's stand-in for cuRAND in kernels, with XORWOW, Philox and Sobol.
#pragma once

#include "curand.h"
#include "emulator/random.h"
#include "emulator/sobolStates.h"

namespace emuDetail
{
// Normal numbers come in pairs, and the second is kept for the next call.
struct RandomState {
    enum Kept : unsigned char { NOTHING, NORMAL, LOG_NORMAL } keptFloat, keptDouble;
    float nextFloat;
    double nextDouble;
};

template <class T, class MakePair>
T nextOfPair(RandomState::Kept &kept, RandomState::Kept kind, T &next, MakePair makePair)
{
    bool isKept = kept == kind;
    kept = isKept ? RandomState::NOTHING : kind;
    if (isKept) return next;
    auto pair = makePair();
    next = pair.y;
    return pair.x;
}

template <class State, class T>
using IfRandom = std::enable_if_t<std::is_base_of_v<RandomState, State>, T>;
} // namespace emuDetail

// They have the sizes of a GPU's.
typedef struct curandStateXORWOW : emuDetail::RandomState {
    EmuXorwow generator;
    unsigned long long unused;
} curandState, curandState_t, curandStateXORWOW_t;

typedef struct alignas(16) curandStatePhilox4_32_10 : emuDetail::RandomState {
    uint4 block;
    unsigned long long seed, subsequence, position, unused;
} curandStatePhilox4_32_10_t;

inline void skipahead(unsigned long long numbers, curandState *state)
{
    EmuXorwow skipped = emuSkipXorwow(state->generator, 0, numbers);
    state->generator = skipped;
}

inline void skipahead_sequence(unsigned long long subsequences, curandState *state)
{
    EmuXorwow skipped = emuSkipXorwow(state->generator, subsequences, 0);
    state->generator = skipped;
}

inline void curand_init(unsigned long long seed, unsigned long long subsequence,
                        unsigned long long offset, curandState *state)
{
    curandState fresh = {{}, emuSkipXorwow(emuSeedXorwow(seed), subsequence, offset), 0};
    *state = fresh;
}

inline unsigned curand(curandState *state) { return emuNextXorwow(&state->generator); }

inline void skipahead(unsigned long long numbers, curandStatePhilox4_32_10_t *state)
{
    state->position += numbers;
    uint4 block = emuPhilox(state->seed, state->subsequence, state->position / 4);
    state->block = block;
}

inline void skipahead_sequence(unsigned long long subsequences, curandStatePhilox4_32_10_t *state)
{
    state->subsequence += subsequences;
    skipahead(0, state);
}

inline void curand_init(unsigned long long seed, unsigned long long subsequence,
                        unsigned long long offset, curandStatePhilox4_32_10_t *state)
{
    curandStatePhilox4_32_10_t fresh = {{}, {}, seed, subsequence, 0, 0};
    skipahead(offset, &fresh);
    *state = fresh;
}

inline unsigned curand(curandStatePhilox4_32_10_t *state)
{
    uint4 block = state->block;
    unsigned place = state->position++ % 4;
    if (place == 3) skipahead(0, state);
    return place == 0 ? block.x : place == 1 ? block.y : place == 2 ? block.z : block.w;
}

inline double curand_uniform_double(curandState *state)
{
    unsigned low = curand(state);
    return emuUniformDouble(low, curand(state));
}

inline double curand_uniform_double(curandStatePhilox4_32_10_t *state)
{
    return (curand(state) + 1.0) * 0x1p-32;
}

// What is in braces is worked out from left to right.
inline uint4 curand4(curandStatePhilox4_32_10_t *state)
{
    return {curand(state), curand(state), curand(state), curand(state)};
}

inline double2 curand_uniform2_double(curandStatePhilox4_32_10_t *state)
{
    uint4 bits = curand4(state);
    return {emuUniformDouble(bits.x, bits.y), emuUniformDouble(bits.z, bits.w)};
}

template <class State> emuDetail::IfRandom<State, float> curand_uniform(State *state)
{
    return emuUniformFloat(curand(state));
}

template <class State> emuDetail::IfRandom<State, float2> curand_normal2(State *state)
{
    unsigned first = curand(state);
    return emuNormalFloats(first, curand(state));
}

template <class State> emuDetail::IfRandom<State, double2> curand_normal2_double(State *state)
{
    return emuNormalDoubles({curand(state), curand(state), curand(state), curand(state)});
}

template <class State> emuDetail::IfRandom<State, float> curand_normal(State *state)
{
    return emuDetail::nextOfPair(state->keptFloat, State::NORMAL, state->nextFloat,
                                 [=] { return curand_normal2(state); });
}

template <class State> emuDetail::IfRandom<State, double> curand_normal_double(State *state)
{
    return emuDetail::nextOfPair(state->keptDouble, State::NORMAL, state->nextDouble,
                                 [=] { return curand_normal2_double(state); });
}

template <class State>
emuDetail::IfRandom<State, float> curand_log_normal(State *state, float mean, float deviation)
{
    return expf(mean + deviation * emuDetail::nextOfPair(state->keptFloat, State::LOG_NORMAL,
                                                         state->nextFloat,
                                                         [=] { return curand_normal2(state); }));
}

template <class State>
emuDetail::IfRandom<State, double> curand_log_normal_double(State *state, double mean,
                                                            double deviation)
{
    return exp(mean + deviation * emuDetail::nextOfPair(
                                      state->keptDouble, State::LOG_NORMAL, state->nextDouble,
                                      [=] { return curand_normal2_double(state); }));
}

inline float4 curand_uniform4(curandStatePhilox4_32_10_t *state)
{
    return {curand_uniform(state), curand_uniform(state), curand_uniform(state),
            curand_uniform(state)};
}

inline float4 curand_normal4(curandStatePhilox4_32_10_t *state)
{
    float2 first = curand_normal2(state), second = curand_normal2(state);
    return {first.x, first.y, second.x, second.y};
}
