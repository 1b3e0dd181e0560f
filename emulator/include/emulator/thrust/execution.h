// Where an algorithm runs. On the device it is a kernel: one with a thread for each element if the
// elements are independent, so that a functor's races show, and else one of a single thread.
#pragma once

#include "functional.h"
#include "iterators.h"

#include <memory>

// gcc hides from the checker the store of a struct that a call returns.
#ifdef __clang__
#define EMU_FLATTENED
#else
#define EMU_FLATTENED __attribute__((flatten))
#endif

namespace emuThrust
{
struct Policy {
    bool onDevice, waits = true;
    cudaStream_t stream = nullptr;
    constexpr Policy on(cudaStream_t chosen) const { return {onDevice, waits, chosen}; }
    // Inside a kernel, an algorithm runs in the thread that calls it.
    bool launches() const { return onDevice && !emuOnDevice(); }
};

// It has no bytes, so a kernel reads nothing of the host's when it names one.
template <bool onDevice, bool waits = true> struct NamedPolicy {
    constexpr operator Policy() const { return {onDevice, waits}; }
    constexpr Policy on(cudaStream_t stream) const { return {onDevice, waits, stream}; }
};

template <class First, class... Rest> Policy policyFor()
{
    constexpr int systems =
        (systemOf<First> | ... | (std::is_same_v<Rest, Value<First>> ? ANYWHERE : systemOf<Rest>));
    static_assert(systems != (ON_HOST | ON_DEVICE),
                  "Thrust is given iterators of both the host and the device, and takes a plain "
                  "pointer for the host's. Wrap a device pointer in thrust::device_pointer_cast.");
    return {systems != ON_HOST};
}

// Gives an algorithm the form that takes its policy from the iterators.
#define EMU_WITHOUT_POLICY(name)                                                          \
    template <class First, class... Rest,                                                 \
              class = std::enable_if_t<!std::is_convertible_v<First, emuThrust::Policy>>> \
    auto name(First first, Rest... rest)                                                  \
    {                                                                                     \
        return thrust::name(emuThrust::policyFor<First, Rest...>(), first,                \
                            emuThrust::loaded(std::move(rest))...);                       \
    }

struct ToKernel {
    template <class T> T *operator()(T *pointer) const
    {
        return emuDetail::argument(pointer, "data");
    }
};

struct ToCaller {
    const char *name;
    template <class T> T *operator()(T *pointer) const
    {
        if (!emuOnDevice() && emuIsDevicePointer(pointer))
            emuReportMisuse(
                "device-pointer",
                (std::string(name) +
                 " runs on the host, but is given a plain pointer to device memory")
                    .c_str(),
                "Wrap the pointer in thrust::device_pointer_cast, or pass thrust::device as the "
                "first argument.");
        return pointer;
    }
};

template <class Body, class... Its> auto bound(Body body, Its... its)
{
    return [=](auto... index) mutable { return body(index..., its...); };
}

template <class Closure> void launch(Policy policy, const char *name, const Closure &closure)
{
    emuDetail::launch(name, &closure);
    require(emuLaunchResult(), name);
    if (policy.waits) require(cudaStreamSynchronize(policy.stream), name);
}

// body(i, iterators...) for each i below `count`.
template <class Body, class... Its>
void forEachIndex(Policy policy, const char *name, ptrdiff_t count, Body body, Its... its)
{
    constexpr ptrdiff_t THREADS = 256;
    if (count <= 0) return;
    if (!policy.launches()) {
        auto work = emuThrust::bound(body, emuThrust::raw(its, ToCaller{name})...);
        for (ptrdiff_t i = 0; i < count; i++) work(i);
        return;
    }
    emuBeginLibraryCall((unsigned)((count - 1) / THREADS + 1), THREADS, policy.stream);
    auto work = emuThrust::bound(body, emuThrust::raw(its, ToKernel())...);
    emuThrust::launch(policy, name, [=]() mutable EMU_FLATTENED {
        ptrdiff_t i = blockIdx.x * THREADS + threadIdx.x;
        if (i < count) work(i);
    });
}

// The one way in which a kernel may write to the host's memory, so the checker must not see it.
__attribute__((noinline)) EMU_UNINSTRUMENTED inline void handBack(void *to, const void *from,
                                                                  size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) ((volatile char *)to)[i] = ((const char *)from)[i];
}

// body(iterators...), and what it returns.
template <class Body, class... Its>
auto once(Policy policy, const char *name, Body body, Its... its)
{
    if (!policy.launches()) return body(emuThrust::raw(its, ToCaller{name})...);
    emuBeginLibraryCall(1, 1, policy.stream);
    auto work = emuThrust::bound(body, emuThrust::raw(its, ToKernel())...);
    using Result = decltype(work());
    if constexpr (std::is_void_v<Result>) {
        emuThrust::launch(policy, name, work);
    } else {
        alignas(Result) unsigned char bytes[sizeof(Result)];
        policy.waits = true;
        emuThrust::launch(policy, name, [work, to = (void *)bytes]() mutable {
            Result result = work();
            handBack(to, &result, sizeof result);
        });
        return Result(*reinterpret_cast<Result *>(bytes));
    }
}

// Room for an algorithm's own use, on the side where it runs.
template <class T> auto scratch(Policy policy, ptrdiff_t count)
{
    using Room = std::unique_ptr<T, void (*)(T *)>;
    if (!policy.launches())
        return Room(static_cast<T *>(operator new(count * sizeof(T))),
                    [](T *room) { operator delete(room); });
    return Room(thrust::device_malloc<T>(count).get(), [](T *room) { cudaFree(room); });
}

// A GPU adds in a tree. A running total of many floats would lose far more to rounding.
template <class T, class It, class Operation>
T combineInTree(It first, ptrdiff_t count, Operation &operation)
{
    constexpr ptrdiff_t LEAF = 8;
    if (count > LEAF) {
        T left = emuThrust::combineInTree<T>(first, count / 2, operation);
        return operation(
            left, emuThrust::combineInTree<T>(first + count / 2, count - count / 2, operation));
    }
    T total = first[0];
    for (ptrdiff_t i = 1; i < count; i++) total = operation(total, T(first[i]));
    return total;
}
} // namespace emuThrust

namespace thrust
{
inline constexpr emuThrust::NamedPolicy<false> host, seq;
inline constexpr emuThrust::NamedPolicy<true> device;

namespace cuda
{
inline constexpr emuThrust::NamedPolicy<true> par;
inline constexpr emuThrust::NamedPolicy<true, false> par_nosync;
} // namespace cuda
} // namespace thrust
