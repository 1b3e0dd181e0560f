// Thrust's algorithms in which each element is dealt with by itself.
#pragma once

#include "execution.h"

namespace emuThrust
{
// out[i] = in[i], under the name of the algorithm that comes down to that.
template <class In, class Out>
Out assign(Policy policy, const char *name, In in, ptrdiff_t count, Out out)
{
    emuThrust::forEachIndex(
        policy, name, count,
        [](ptrdiff_t i, auto in, auto out) {
            Value<In> value = in[i];
            out[i] = value;
        },
        in, out);
    return out + count;
}

template <class It> constexpr bool isContiguous = std::is_pointer_v<It> || isVectorIterator<It>;
template <class T> constexpr bool isContiguous<thrust::device_ptr<T>> = true;

// One end is on the host and the other on the device.
template <class In, class Out> Out copyAcross(In first, In last, Out out)
{
    constexpr bool toDevice = systemOf<Out> == ON_DEVICE;
    using T = Value<std::conditional_t<toDevice, Out, In>>;
    ptrdiff_t count = std::distance(first, last);
    if (count <= 0) return out;
    auto itself = [](auto *pointer) { return pointer; };
    if constexpr (!isContiguous<In> || !std::is_same_v<Value<In>, T>) {
        auto room = emuThrust::scratch<T>({!toDevice}, count);
        if constexpr (toDevice) {
            std::uninitialized_copy(first, last, room.get());
            return emuThrust::copyAcross(room.get(), room.get() + count, out);
        } else {
            thrust::device_ptr<T> staged(room.get());
            return emuThrust::copyAcross(
                staged, emuThrust::assign({true}, "thrust::copy", first, count, staged), out);
        }
    } else if constexpr (!isContiguous<Out> || !std::is_same_v<Value<Out>, T>) {
        auto room = emuThrust::scratch<T>({toDevice}, count);
        if constexpr (toDevice) {
            emuThrust::copyAcross(first, last, thrust::device_ptr<T>(room.get()));
            return emuThrust::assign({true}, "thrust::copy", room.get(), count, out);
        } else {
            return std::copy(room.get(), emuThrust::copyAcross(first, last, room.get()), out);
        }
    } else {
        require(cudaMemcpy(emuThrust::raw(out, itself), emuThrust::raw(first, itself),
                           count * sizeof(T),
                           toDevice ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost),
                "thrust::copy");
        return out + count;
    }
}
} // namespace emuThrust

namespace thrust
{
template <class In, class Out> Out copy(emuThrust::Policy policy, In first, In last, Out out)
{
    return emuThrust::assign(policy, "thrust::copy", first, last - first, out);
}

template <class In, class Out> Out copy(In first, In last, Out out)
{
    using namespace emuThrust;
    constexpr int systems = systemOf<In> | systemOf<Out>;
    if constexpr (systems == (ON_HOST | ON_DEVICE))
        return emuThrust::copyAcross(first, last, out);
    else if constexpr (systems == ON_HOST && !(isContiguous<In> && isContiguous<Out>))
        return std::copy(first, last, out);
    else
        return thrust::copy(Policy{systems != ON_HOST}, first, last, out);
}

template <class In, class Out>
Out copy_n(emuThrust::Policy policy, In first, ptrdiff_t count, Out out)
{
    return thrust::copy(policy, first, first + count, out);
}

template <class In, class Out> Out copy_n(In first, ptrdiff_t count, Out out)
{
    return thrust::copy(first, std::next(first, count), out);
}

template <class It, class Function>
It for_each(emuThrust::Policy policy, It first, It last, Function function)
{
    emuThrust::forEachIndex(
        policy, "thrust::for_each", last - first,
        [=](ptrdiff_t i, auto at) mutable { function(at[i]); }, first);
    return last;
}
EMU_WITHOUT_POLICY(for_each)

template <class It, class Function>
It for_each_n(emuThrust::Policy policy, It first, ptrdiff_t count, Function function)
{
    return thrust::for_each(policy, first, first + count, function);
}
EMU_WITHOUT_POLICY(for_each_n)

template <class In, class Out, class Function>
Out transform(emuThrust::Policy policy, In first, In last, Out out, Function function)
{
    return emuThrust::assign(policy, "thrust::transform",
                             thrust::make_transform_iterator(first, function), last - first, out);
}

template <class In, class Other, class Out, class Function>
Out transform(emuThrust::Policy policy, In first, In last, Other other, Out out, Function function)
{
    emuThrust::forEachIndex(
        policy, "thrust::transform", last - first,
        [=](ptrdiff_t i, auto a, auto b, auto out) mutable { out[i] = function(a[i], b[i]); },
        first, other, out);
    return out + (last - first);
}
EMU_WITHOUT_POLICY(transform)

template <class It, class T> It fill_n(emuThrust::Policy policy, It first, ptrdiff_t count, T value)
{
    return emuThrust::assign(policy, "thrust::fill", constant_iterator<T>(value), count, first);
}
EMU_WITHOUT_POLICY(fill_n)

template <class It, class T> void fill(emuThrust::Policy policy, It first, It last, T value)
{
    thrust::fill_n(policy, first, last - first, value);
}
EMU_WITHOUT_POLICY(fill)

template <class It, class Generator>
void generate(emuThrust::Policy policy, It first, It last, Generator generator)
{
    emuThrust::forEachIndex(
        policy, "thrust::generate", last - first,
        [=](ptrdiff_t i, auto out) mutable { out[i] = generator(); }, first);
}
EMU_WITHOUT_POLICY(generate)

template <class It, class Function>
void tabulate(emuThrust::Policy policy, It first, It last, Function function)
{
    emuThrust::forEachIndex(
        policy, "thrust::tabulate", last - first,
        [=](ptrdiff_t i, auto out) mutable { out[i] = function(i); }, first);
}
EMU_WITHOUT_POLICY(tabulate)

template <class It, class T = emuThrust::Value<It>>
void sequence(emuThrust::Policy policy, It first, It last, T start = T(0), T step = T(1))
{
    emuThrust::forEachIndex(
        policy, "thrust::sequence", last - first,
        [=](ptrdiff_t i, auto out) { out[i] = start + step * T(i); }, first);
}
EMU_WITHOUT_POLICY(sequence)

template <class It, class Test, class T>
void replace_if(emuThrust::Policy policy, It first, It last, Test test, T value)
{
    emuThrust::forEachIndex(
        policy, "thrust::replace", last - first,
        [=](ptrdiff_t i, auto at) mutable {
            if (test(at[i])) at[i] = value;
        },
        first);
}
EMU_WITHOUT_POLICY(replace_if)

template <class It, class T>
void replace(emuThrust::Policy policy, It first, It last, T old, T value)
{
    thrust::replace_if(policy, first, last, placeholders::_1 == old, value);
}
EMU_WITHOUT_POLICY(replace)

template <class Map, class In, class Out>
Out gather(emuThrust::Policy policy, Map first, Map last, In in, Out out)
{
    return emuThrust::assign(policy, "thrust::gather", thrust::make_permutation_iterator(in, first),
                             last - first, out);
}
EMU_WITHOUT_POLICY(gather)

template <class In, class Map, class Out>
void scatter(emuThrust::Policy policy, In first, In last, Map map, Out out)
{
    emuThrust::assign(policy, "thrust::scatter", first, last - first,
                      thrust::make_permutation_iterator(out, map));
}
EMU_WITHOUT_POLICY(scatter)

template <class It, class Other>
Other swap_ranges(emuThrust::Policy policy, It first, It last, Other other)
{
    emuThrust::forEachIndex(
        policy, "thrust::swap_ranges", last - first,
        [](ptrdiff_t i, auto a, auto b) {
            emuThrust::Value<It> kept = a[i];
            a[i] = b[i];
            b[i] = kept;
        },
        first, other);
    return other + (last - first);
}
EMU_WITHOUT_POLICY(swap_ranges)

template <class It> void reverse(emuThrust::Policy policy, It first, It last)
{
    thrust::swap_ranges(policy, first, first + (last - first) / 2, reverse_iterator<It>(last));
}
EMU_WITHOUT_POLICY(reverse)
} // namespace thrust
