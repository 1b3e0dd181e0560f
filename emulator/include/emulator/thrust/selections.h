// Thrust's algorithms that keep some of a range's elements.
#pragma once

#include "scans.h"

namespace emuThrust
{
// Copies the elements whose place in `stencil` passes the test.
template <class In, class Stencil, class Out, class Test>
Out select(Policy policy, const char *name, In first, In last, Stencil stencil, Out out, Test test)
{
    return out + emuThrust::once(
                     policy, name,
                     [=, count = last - first](auto in, auto stencil, auto out) mutable {
                         ptrdiff_t kept = 0;
                         for (ptrdiff_t i = 0; i < count; i++) {
                             if (!test(stencil[i])) continue;
                             Value<In> value = in[i];
                             out[kept++] = value;
                         }
                         return kept;
                     },
                     first, stencil, out);
}
} // namespace emuThrust

namespace thrust
{
template <class In, class Stencil, class Out, class Test>
Out copy_if(emuThrust::Policy policy, In first, In last, Stencil stencil, Out out, Test test)
{
    return emuThrust::select(policy, "thrust::copy_if", first, last, stencil, out, test);
}

template <class In, class Out, class Test>
Out copy_if(emuThrust::Policy policy, In first, In last, Out out, Test test)
{
    return thrust::copy_if(policy, first, last, first, out, test);
}
EMU_WITHOUT_POLICY(copy_if)

template <class In, class Out, class Test>
Out remove_copy_if(emuThrust::Policy policy, In first, In last, Out out, Test test)
{
    return emuThrust::select(policy, "thrust::remove_copy_if", first, last, first, out,
                             std::not_fn(test));
}
EMU_WITHOUT_POLICY(remove_copy_if)

template <class It, class Stencil, class Test>
It remove_if(emuThrust::Policy policy, It first, It last, Stencil stencil, Test test)
{
    return emuThrust::select(policy, "thrust::remove", first, last, stencil, first,
                             std::not_fn(test));
}

template <class It, class Test> It remove_if(emuThrust::Policy policy, It first, It last, Test test)
{
    return thrust::remove_if(policy, first, last, first, test);
}
EMU_WITHOUT_POLICY(remove_if)

template <class It, class T> It remove(emuThrust::Policy policy, It first, It last, T value)
{
    return thrust::remove_if(policy, first, last, placeholders::_1 == value);
}
EMU_WITHOUT_POLICY(remove)

template <class Keys, class In, class KeysOut, class Out, class Equal = equal_to<>>
pair<KeysOut, Out> unique_by_key_copy(emuThrust::Policy policy, Keys first, Keys last, In in,
                                      KeysOut keysOut, Out out, Equal areEqual = {})
{
    auto keepFirsts = [=, count = last - first](auto keys, auto in, auto keysOut,
                                                auto out) mutable {
        ptrdiff_t runs = 0;
        emuThrust::forEachRun(keys, count, areEqual, [&](ptrdiff_t at, ptrdiff_t) {
            keysOut[runs] = keys[at];
            out[runs++] = in[at];
        });
        return runs;
    };
    ptrdiff_t runs = emuThrust::once(policy, "thrust::unique", keepFirsts, first, in, keysOut, out);
    return {keysOut + runs, out + runs};
}
EMU_WITHOUT_POLICY(unique_by_key_copy)

template <class Keys, class Values, class Equal = equal_to<>>
pair<Keys, Values> unique_by_key(emuThrust::Policy policy, Keys first, Keys last, Values values,
                                 Equal areEqual = {})
{
    return thrust::unique_by_key_copy(policy, first, last, values, first, values, areEqual);
}
EMU_WITHOUT_POLICY(unique_by_key)

template <class In, class Out, class Equal = equal_to<>>
Out unique_copy(emuThrust::Policy policy, In first, In last, Out out, Equal areEqual = {})
{
    return thrust::unique_by_key_copy(policy, first, last, first, out, discard_iterator<>(),
                                      areEqual)
        .first;
}
EMU_WITHOUT_POLICY(unique_copy)

template <class It, class Equal = equal_to<>>
It unique(emuThrust::Policy policy, It first, It last, Equal areEqual = {})
{
    return thrust::unique_copy(policy, first, last, first, areEqual);
}
EMU_WITHOUT_POLICY(unique)
} // namespace thrust
