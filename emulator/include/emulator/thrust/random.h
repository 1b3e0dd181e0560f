// Thrust's default random numbers, which are Park and Miller's, and its uniform distributions.
#pragma once

#include <limits>
#include <stdint.h>

namespace thrust
{
inline namespace random
{
class minstd_rand
{
    static constexpr uint64_t FACTOR = 48271, MODULUS = 2147483647;
    uint32_t state;

public:
    using result_type = uint32_t;
    static constexpr result_type min = 1, max = MODULUS - 1;

    explicit minstd_rand(result_type first = 1) { seed(first); }
    void seed(result_type first = 1) { state = first % MODULUS ? first % MODULUS : 1; }
    result_type operator()() { return state = state * FACTOR % MODULUS; }
    // Each thread skips to its own numbers, so this must be quick.
    void discard(unsigned long long count)
    {
        for (uint64_t power = FACTOR; count; count /= 2, power = power * power % MODULUS)
            if (count % 2) state = state * power % MODULUS;
    }
};
using default_random_engine = minstd_rand;

template <class T = double> class uniform_real_distribution
{
    T low, high;

public:
    explicit uniform_real_distribution(T from = 0, T to = 1) : low(from), high(to) {}
    template <class Engine> T operator()(Engine &engine) const
    {
        return T(engine() - Engine::min) / (1 + T(Engine::max - Engine::min)) * (high - low) + low;
    }
};

template <class T = int> class uniform_int_distribution
{
    uniform_real_distribution<double> real;

public:
    explicit uniform_int_distribution(T from = 0, T to = std::numeric_limits<T>::max())
        : real((double)from, (double)to + 1)
    {
    }
    template <class Engine> T operator()(Engine &engine) const { return (T)real(engine); }
};
} // namespace random
} // namespace thrust
