// libcu++ is the C++ library for kernels. Here kernels run on the host, so the host's will do.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <tuple>
#include <type_traits>
#include <utility>

namespace cuda::std
{
using namespace ::std;

struct identity {
    template <class T> constexpr T &&operator()(T &&value) const
    {
        return static_cast<T &&>(value);
    }
};
} // namespace cuda::std
