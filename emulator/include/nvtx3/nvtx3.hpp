// NVTX's ranges for C++, which end with their scope.
#pragma once

#include "nvToolsExt.h"

#define NVTX3_FUNC_RANGE() (void)0

namespace nvtx3
{
struct rgb {
    constexpr rgb(int, int, int) {}
};

struct scoped_range {
    template <class... Attributes> explicit scoped_range(const Attributes &...) {}
};

template <class... Attributes> void mark(const Attributes &...) {}
} // namespace nvtx3
