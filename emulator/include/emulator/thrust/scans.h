// Thrust's algorithms with running totals, over a whole range or over each run of equal keys.
#pragma once

#include "execution.h"

#include <optional>

namespace emuThrust
{
// It is exclusive if it has a start. Totals are kept by the tile, as rounding demands.
template <class T, class In, class Out, class Operation>
void scanRun(In in, ptrdiff_t count, Out out, std::optional<T> start, Operation &operation)
{
    constexpr ptrdiff_t TILE = 2048;
    std::optional<T> beforeTile = start, total = start, inTile;
    for (ptrdiff_t i = 0; i < count; i++) {
        T value = in[i];
        if (start) out[i] = *total;
        inTile.emplace(i % TILE ? T(operation(*inTile, value)) : value);
        if (i % TILE == 0) beforeTile = total;
        total.emplace(beforeTile ? T(operation(*beforeTile, *inTile)) : *inTile);
        if (!start) out[i] = *total;
    }
}

// visit(first, length) for each run. A visit may write over the keys of its own run.
template <class Keys, class Equal, class Visit>
void forEachRun(Keys keys, ptrdiff_t count, Equal &areEqual, Visit visit)
{
    for (ptrdiff_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && areEqual(keys[end - 1], keys[end])) end++;
        visit(first, end - first);
    }
}

template <class T, class In, class Out, class Operation>
Out scan(Policy policy, const char *name, In first, In last, Out out, std::optional<T> start,
         Operation operation)
{
    emuThrust::once(
        policy, name,
        [=, count = last - first](auto in, auto out) mutable {
            emuThrust::scanRun(in, count, out, start, operation);
        },
        first, out);
    return out + (last - first);
}

template <class T, class Keys, class In, class Out, class Equal, class Operation>
Out scanByKey(Policy policy, const char *name, Keys first, Keys last, In in, Out out,
              std::optional<T> start, Equal areEqual, Operation operation)
{
    emuThrust::once(
        policy, name,
        [=, count = last - first](auto keys, auto in, auto out) mutable {
            emuThrust::forEachRun(keys, count, areEqual, [&](ptrdiff_t at, ptrdiff_t length) {
                emuThrust::scanRun(in + at, length, out + at, start, operation);
            });
        },
        first, in, out);
    return out + (last - first);
}
} // namespace emuThrust

namespace thrust
{
template <class In, class Out, class Operation = plus<>>
Out inclusive_scan(emuThrust::Policy policy, In first, In last, Out out, Operation operation = {})
{
    return emuThrust::scan<emuThrust::Value<In>>(policy, "thrust::inclusive_scan", first, last, out,
                                                 {}, operation);
}
EMU_WITHOUT_POLICY(inclusive_scan)

template <class In, class Out, class T = emuThrust::Value<In>, class Operation = plus<>>
Out exclusive_scan(emuThrust::Policy policy, In first, In last, Out out, T start = T(),
                   Operation operation = {})
{
    return emuThrust::scan<T>(policy, "thrust::exclusive_scan", first, last, out, start, operation);
}
EMU_WITHOUT_POLICY(exclusive_scan)

template <class Keys, class In, class Out, class Equal = equal_to<>, class Operation = plus<>>
Out inclusive_scan_by_key(emuThrust::Policy policy, Keys first, Keys last, In in, Out out,
                          Equal areEqual = {}, Operation operation = {})
{
    return emuThrust::scanByKey<emuThrust::Value<In>>(
        policy, "thrust::inclusive_scan_by_key", first, last, in, out, {}, areEqual, operation);
}
EMU_WITHOUT_POLICY(inclusive_scan_by_key)

template <class Keys, class In, class Out, class T = emuThrust::Value<In>, class Equal = equal_to<>,
          class Operation = plus<>>
Out exclusive_scan_by_key(emuThrust::Policy policy, Keys first, Keys last, In in, Out out,
                          T start = T(), Equal areEqual = {}, Operation operation = {})
{
    return emuThrust::scanByKey<T>(policy, "thrust::exclusive_scan_by_key", first, last, in, out,
                                   start, areEqual, operation);
}
EMU_WITHOUT_POLICY(exclusive_scan_by_key)

template <class Keys, class In, class KeysOut, class Out, class Equal = equal_to<>,
          class Operation = plus<emuThrust::Value<In>>>
pair<KeysOut, Out> reduce_by_key(emuThrust::Policy policy, Keys first, Keys last, In in,
                                 KeysOut keysOut, Out out, Equal areEqual = {},
                                 Operation operation = {})
{
    auto reduceRuns = [=, count = last - first](auto keys, auto in, auto keysOut,
                                                auto out) mutable {
        ptrdiff_t runs = 0;
        emuThrust::forEachRun(keys, count, areEqual, [&](ptrdiff_t at, ptrdiff_t length) {
            auto total = emuThrust::combineInTree<emuThrust::Value<In>>(in + at, length, operation);
            keysOut[runs] = keys[at];
            out[runs++] = total;
        });
        return runs;
    };
    ptrdiff_t runs =
        emuThrust::once(policy, "thrust::reduce_by_key", reduceRuns, first, in, keysOut, out);
    return {keysOut + runs, out + runs};
}
EMU_WITHOUT_POLICY(reduce_by_key)

template <class In, class Out, class Operation = minus<emuThrust::Value<In>>>
Out adjacent_difference(emuThrust::Policy policy, In first, In last, Out out,
                        Operation operation = {})
{
    emuThrust::once(
        policy, "thrust::adjacent_difference",
        [=, count = last - first](auto in, auto out) mutable {
            for (ptrdiff_t i = count - 1; i > 0; i--) { // backwards, since `out` may be `in`
                auto difference = operation(in[i], in[i - 1]);
                out[i] = difference;
            }
            if (count > 0) out[0] = in[0];
        },
        first, out);
    return out + (last - first);
}
EMU_WITHOUT_POLICY(adjacent_difference)
} // namespace thrust
