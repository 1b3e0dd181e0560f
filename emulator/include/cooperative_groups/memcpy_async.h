// A group's asynchronous copy.
#pragma once

#include "../cooperative_groups.h"
#include "../cuda_pipeline.h"

namespace cooperative_groups
{
template <class Group, class T>
EMU_INLINE void memcpy_async(const Group &group, T *to, const T *from, size_t bytes, EMU_LOCATION)
{
    emuDetail::startCopy(group.thread_rank(), group.size(), to, from, bytes, file, line);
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
