// A group's asynchronous copy. It is a plain one unless it goes from global to shared memory, in
// aligned pieces of four bytes or more.
#pragma once

#include "../cooperative_groups.h"
#include "../cuda_pipeline.h"

namespace cooperative_groups
{
template <class Group, class T>
EMU_INLINE void memcpy_async(const Group &group, T *to, const T *from, size_t bytes, EMU_LOCATION)
{
    size_t piece = (size_t)1 << __builtin_ctzll((uintptr_t)to | (uintptr_t)from | bytes | 16);
    bool isAsynchronous = piece >= 4 && __isShared(to) && !__isShared(from);
    for (size_t at = group.thread_rank() * piece; at < bytes; at += group.size() * piece)
        if (isAsynchronous)
            __pipeline_memcpy_async((char *)to + at, (const char *)from + at, piece, 0, file, line);
        else
            __builtin_memcpy((char *)to + at, (const char *)from + at, piece);
    __pipeline_commit();
}

template <class Group, class T>
EMU_INLINE void memcpy_async(const Group &group, T *to, size_t room, const T *from, size_t count,
                             EMU_LOCATION)
{
    memcpy_async(group, to, from, (room < count ? room : count) * sizeof(T), file, line);
}

template <unsigned batches, class Group> void wait_prior(const Group &group, EMU_LOCATION)
{
    __pipeline_wait_prior(batches);
    group.sync(file, line);
}

template <class Group> void wait(const Group &group, EMU_LOCATION)
{
    wait_prior<0>(group, file, line);
}
} // namespace cooperative_groups
