// Fill each gap with the last reading before it, within a warp.
#include "common.h"

__device__ int fillGaps(int value)
{
    for (int stride = 1; stride < 32; stride *= 2) {
        int earlier = __shfl_up_sync(0xFFFFFFFF, value, stride);
        if (value == 0) value = earlier;
    }
    return value;
}

#include "checks/59_fillGaps.h"
