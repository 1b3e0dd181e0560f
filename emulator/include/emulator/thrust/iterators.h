// Thrust's iterators that work their values out. raw() gives the same iterator over plain
// pointers, for use inside a kernel; each pointer goes through `pass`.
#pragma once

#include "pointers.h"

#include <tuple>
#include <vector>

namespace emuThrust
{
template <class T, class = void> constexpr bool isOurs = false;
template <class T> constexpr bool isOurs<T, decltype(void(T::system))> = true;

// Also for the arguments that are no iterators.
template <class T, class = void> constexpr int systemOf = ANYWHERE;
template <class T> constexpr int systemOf<T *> = std::is_function_v<T> ? ANYWHERE : ON_HOST;
template <class T>
constexpr int systemOf<T, std::void_t<typename T::iterator_category>> = [] {
    if constexpr (isOurs<T>)
        return T::system;
    else
        return ON_HOST;
}();

template <class It, class Element = std::conditional_t<std::is_void_v<Value<It>>, bool, Value<It>>>
constexpr bool isVectorIterator =
    !std::is_same_v<Element, bool> &&
    (std::is_same_v<It, typename std::vector<Element>::iterator> ||
     std::is_same_v<It, typename std::vector<Element>::const_iterator>);

template <class It, class Pass> auto raw(It at, [[maybe_unused]] Pass pass)
{
    if constexpr (isOurs<It>)
        return at.raw(pass);
    else if constexpr (std::is_pointer_v<It>)
        return pass(at);
    else if constexpr (isVectorIterator<It>)
        return pass(at.operator->());
    else
        return at;
}

template <class It> using Reference = typename std::iterator_traits<It>::reference;

template <class T> T &&loaded(T &&element) { return std::forward<T>(element); }
template <class T> std::remove_const_t<T> loaded(thrust::device_reference<T> element)
{
    return element;
}

template <class Function, class It>
using Mapped = std::decay_t<decltype(std::declval<Function &>()(loaded(*std::declval<It>())))>;

struct Discarded {
    Discarded() = default;
    template <class T> Discarded(const T &) {}
};
} // namespace emuThrust

namespace thrust
{
using std::get, std::make_pair, std::make_tuple, std::pair, std::swap, std::tie, std::tuple,
    std::tuple_element, std::tuple_size;

template <class T>
struct counting_iterator : emuThrust::Iterator<counting_iterator<T>, T, T, T, emuThrust::ANYWHERE> {
    explicit counting_iterator(T first = T()) { this->place = first; }
    T operator*() const { return this->place; }
    template <class Pass> auto raw(Pass) const { return *this; }
};

template <class T>
struct constant_iterator
    : emuThrust::Iterator<constant_iterator<T>, ptrdiff_t, T, T, emuThrust::ANYWHERE> {
    T value;
    constant_iterator(T each = T(), ptrdiff_t index = 0) : value(each) { this->place = index; }
    T operator*() const { return value; }
    template <class Pass> auto raw(Pass) const { return *this; }
};

template <class Unused = void>
struct discard_iterator
    : emuThrust::Iterator<discard_iterator<Unused>, ptrdiff_t, emuThrust::Discarded,
                          emuThrust::Discarded, emuThrust::ANYWHERE> {
    explicit discard_iterator(ptrdiff_t index = 0) { this->place = index; }
    emuThrust::Discarded operator*() const { return {}; }
    template <class Pass> auto raw(Pass) const { return *this; }
};

template <class Function, class It>
struct transform_iterator
    : emuThrust::Iterator<transform_iterator<Function, It>, It, emuThrust::Mapped<Function, It>,
                          emuThrust::Mapped<Function, It>, emuThrust::systemOf<It>> {
    mutable Function function;
    transform_iterator(It at, Function map = Function())
        : transform_iterator::Iterator(at), function(map)
    {
    }
    emuThrust::Mapped<Function, It> operator*() const
    {
        return function(emuThrust::loaded(*this->place));
    }
    template <class Pass> auto raw(Pass pass) const
    {
        auto at = emuThrust::raw(this->place, pass);
        return transform_iterator<Function, decltype(at)>(at, function);
    }
};

template <class It, class Indexes>
struct permutation_iterator
    : emuThrust::Iterator<permutation_iterator<It, Indexes>, Indexes, emuThrust::Value<It>,
                          emuThrust::Reference<It>,
                          emuThrust::systemOf<It> | emuThrust::systemOf<Indexes>> {
    It elements;
    permutation_iterator(It first, Indexes index)
        : permutation_iterator::Iterator(index), elements(first)
    {
    }
    emuThrust::Reference<It> operator*() const { return elements[emuThrust::loaded(*this->place)]; }
    template <class Pass> auto raw(Pass pass) const
    {
        auto first = emuThrust::raw(elements, pass);
        auto index = emuThrust::raw(this->place, pass);
        return permutation_iterator<decltype(first), decltype(index)>(first, index);
    }
};

template <class It>
struct reverse_iterator
    : emuThrust::Iterator<reverse_iterator<It>, std::reverse_iterator<It>, emuThrust::Value<It>,
                          emuThrust::Reference<It>, emuThrust::systemOf<It>> {
    explicit reverse_iterator(It after = It())
        : reverse_iterator::Iterator(std::reverse_iterator<It>(after))
    {
    }
    It base() const { return this->place.base(); }
    emuThrust::Reference<It> operator*() const { return *(base() - 1); }
    template <class Pass> auto raw(Pass pass) const
    {
        auto after = emuThrust::raw(base(), pass);
        return reverse_iterator<decltype(after)>(after);
    }
};

template <class Tuple> struct zip_iterator;

// Its place is that of the first iterator, and the others keep step.
template <class First, class... Rest>
struct zip_iterator<tuple<First, Rest...>>
    : emuThrust::Iterator<zip_iterator<tuple<First, Rest...>>, First,
                          tuple<emuThrust::Value<First>, emuThrust::Value<Rest>...>,
                          tuple<emuThrust::Reference<First>, emuThrust::Reference<Rest>...>,
                          (emuThrust::systemOf<First> | ... | emuThrust::systemOf<Rest>)> {
    tuple<First, Rest...> starts;
    zip_iterator() = default;
    zip_iterator(tuple<First, Rest...> all) : zip_iterator::Iterator(get<0>(all)), starts(all) {}

    tuple<First, Rest...> get_iterator_tuple() const
    {
        ptrdiff_t steps = this->place - get<0>(starts);
        return std::apply([=](auto... each) { return tuple<First, Rest...>(each + steps...); },
                          starts);
    }
    auto operator*() const
    {
        return std::apply([](auto... each) { return typename zip_iterator::reference(*each...); },
                          get_iterator_tuple());
    }
    template <class Pass> auto raw(Pass pass) const
    {
        auto all =
            std::apply([=](auto... each) { return std::make_tuple(emuThrust::raw(each, pass)...); },
                       get_iterator_tuple());
        return zip_iterator<decltype(all)>(all);
    }
};

template <class T> auto make_counting_iterator(T first) { return counting_iterator<T>(first); }
template <class T> auto make_constant_iterator(T value, ptrdiff_t index = 0)
{
    return constant_iterator<T>(value, index);
}
inline auto make_discard_iterator(ptrdiff_t index = 0) { return discard_iterator<>(index); }
template <class It> auto make_reverse_iterator(It after) { return reverse_iterator<It>(after); }
template <class It, class Function> auto make_transform_iterator(It at, Function map)
{
    return transform_iterator<Function, It>(at, map);
}
template <class It, class Indexes> auto make_permutation_iterator(It first, Indexes index)
{
    return permutation_iterator<It, Indexes>(first, index);
}
template <class... Its> auto make_zip_iterator(tuple<Its...> all)
{
    return zip_iterator<tuple<Its...>>(all);
}
template <class... Its> auto make_zip_iterator(Its... each)
{
    return zip_iterator<tuple<Its...>>(tuple<Its...>(each...));
}
} // namespace thrust
