// A GPU stops at a wide access whose address does not suit it, and a CPU mostly does not. So
// rewriter/passes/casts.c sends a kernel's casts to such types through here.
#pragma once

#include "launch.h"

namespace emuDetail
{
template <class Pointer, bool isFollowed = false, class From>
EMU_UNINSTRUMENTED Pointer recast(From from)
{
    constexpr EmuElements target = elementsOf<std::remove_pointer_t<Pointer>>;
    auto pointer = (Pointer)from;
    if (__builtin_expect((uintptr_t)pointer % target.alignment != 0, 0))
        emuNoteOddCast(pointer, target, isFollowed);
    return pointer;
}

template <class Pointer, bool isFollowed> struct Recast {
    Pointer pointer;
    template <class From>
    EMU_UNINSTRUMENTED Recast(From from) : pointer(recast<Pointer, isFollowed>(from))
    {
    }
    EMU_UNINSTRUMENTED operator Pointer() const { return pointer; }
};
} // namespace emuDetail
