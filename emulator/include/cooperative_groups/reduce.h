// One result from the values of a group's threads.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups
{
#define EMU_OPERATION(name, result)                     \
    template <class T> struct name {                    \
        T operator()(T a, T b) const { return result; } \
    };
EMU_OPERATION(plus, (a + b))
EMU_OPERATION(less, (b < a ? b : a))
EMU_OPERATION(greater, (a < b ? b : a))
EMU_OPERATION(bit_and, (a & b))
EMU_OPERATION(bit_or, (a | b))
EMU_OPERATION(bit_xor, (a ^ b))
#undef EMU_OPERATION

template <class T, class Operation>
T reduce(const coalesced_group &group, T value, Operation operation, EMU_LOCATION)
{
    for (unsigned delta = 16; delta > 0; delta /= 2) {
        if (delta >= group.size()) continue;
        T other = group.shfl_down(value, delta, file, line);
        if (group.thread_rank() + delta < group.size()) value = operation(value, other);
    }
    return group.shfl(value, 0, file, line);
}

template <unsigned tileSize, class T, class Operation>
T reduce(const wide_tile<tileSize> &tile, T value, Operation operation, EMU_LOCATION)
{
    return tile.combineWarps(reduce(coalesced_group(0xFFFFFFFF), value, operation, file, line),
                             operation);
}
} // namespace cooperative_groups
