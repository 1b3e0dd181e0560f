// Thrust's vectors. To assign one to the other is to copy between the host and the device.
#pragma once

#include "elementwise.h"
#include "reductions.h"

namespace thrust
{
template <class T> class device_vector
{
    device_ptr<T> elements;
    size_t length = 0, room = 0;

    void grow(size_t needed)
    {
        if (needed > room) reserve(thrust::max(needed, 2 * room));
    }

public:
    using value_type = T;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using iterator = device_ptr<T>;
    using const_iterator = device_ptr<const T>;
    using pointer = iterator;
    using const_pointer = const_iterator;
    using reference = device_reference<T>;

    device_vector() = default;
    explicit device_vector(size_t count, const T &value = T()) { resize(count, value); }
    template <class It, class = emuThrust::Value<It>> device_vector(It first, It last)
    {
        assign(first, last);
    }
    device_vector(std::initializer_list<T> list) : device_vector(list.begin(), list.end()) {}
    device_vector(const device_vector &other) : device_vector(other.begin(), other.end()) {}
    template <class Other>
    device_vector(const device_vector<Other> &other) : device_vector(other.begin(), other.end())
    {
    }
    template <class Other>
    device_vector(const std::vector<Other> &other) : device_vector(other.begin(), other.end())
    {
    }
    device_vector(device_vector &&other) noexcept { swap(other); }
    ~device_vector()
    {
        if (elements) thrust::device_free(elements);
    }

    // As in Thrust, a raw pointer into the vector outlasts an assignment that fits.
    device_vector &operator=(const device_vector &other)
    {
        if (this != &other) assign(other.begin(), other.end());
        return *this;
    }
    template <class Other, class = typename Other::const_iterator>
    device_vector &operator=(const Other &other)
    {
        return assign(other.begin(), other.end()), *this;
    }
    device_vector &operator=(device_vector &&other) noexcept { return swap(other), *this; }

    size_t size() const { return length; }
    size_t capacity() const { return room; }
    bool empty() const { return length == 0; }
    iterator data() { return elements; }
    const_iterator data() const { return elements; }
    iterator begin() { return elements; }
    const_iterator begin() const { return elements; }
    const_iterator cbegin() const { return elements; }
    iterator end() { return elements + length; }
    const_iterator end() const { return elements + length; }
    const_iterator cend() const { return end(); }
    auto rbegin() { return thrust::make_reverse_iterator(end()); }
    auto rbegin() const { return thrust::make_reverse_iterator(end()); }
    auto rend() { return thrust::make_reverse_iterator(begin()); }
    auto rend() const { return thrust::make_reverse_iterator(begin()); }
    auto operator[](size_t index) { return begin()[index]; }
    auto operator[](size_t index) const { return begin()[index]; }
    auto front() { return *begin(); }
    auto front() const { return *begin(); }
    auto back() { return end()[-1]; }
    auto back() const { return end()[-1]; }

    void swap(device_vector &other) noexcept
    {
        std::swap(elements, other.elements), std::swap(length, other.length),
            std::swap(room, other.room);
    }
    void reserve(size_t count)
    {
        if (count <= room) return;
        device_vector larger;
        larger.elements = device_malloc<T>(larger.room = count);
        larger.assign(cbegin(), cend());
        swap(larger);
    }
    void shrink_to_fit() { device_vector(*this).swap(*this); }
    void resize(size_t count, const T &value = T())
    {
        grow(count);
        if (count > length) thrust::fill_n(end(), count - length, value);
        length = count;
    }
    void clear() { length = 0; }
    void assign(size_t count, const T &value) { clear(), resize(count, value); }
    template <class It, class = emuThrust::Value<It>> void assign(It first, It last)
    {
        clear(), reserve(std::distance(first, last));
        length = thrust::copy(first, last, elements) - elements;
    }
    void push_back(const T &value) { resize(length + 1, value); }
    void pop_back() { length--; }

    template <class It, class = emuThrust::Value<It>> void insert(iterator place, It first, It last)
    {
        device_vector added(first, last), rest(place, end());
        length -= rest.length;
        grow(length + added.length + rest.length);
        length = thrust::copy(rest.begin(), rest.end(),
                              thrust::copy(added.begin(), added.end(), end())) -
                 elements;
    }
    void insert(iterator place, size_t count, const T &value)
    {
        insert(place, constant_iterator<T>(value), constant_iterator<T>(value, count));
    }
    iterator insert(iterator place, const T &value)
    {
        ptrdiff_t index = place - elements;
        return insert(place, 1, value), elements + index;
    }
    iterator erase(iterator first, iterator last)
    {
        device_vector rest(last, end());
        length = thrust::copy(rest.begin(), rest.end(), first) - elements;
        return first;
    }
    iterator erase(iterator place) { return erase(place, place + 1); }

    friend bool operator==(const device_vector &a, const device_vector &b)
    {
        return a.length == b.length && thrust::equal(a.begin(), a.end(), b.begin());
    }
    friend bool operator!=(const device_vector &a, const device_vector &b) { return !(a == b); }
};

template <class T> struct host_vector : std::vector<T> {
    host_vector() = default;
    explicit host_vector(size_t count, const T &value = T()) : std::vector<T>(count, value) {}
    host_vector(std::initializer_list<T> list) : std::vector<T>(list) {}
    template <class It, class = emuThrust::Value<It>> host_vector(It first, It last)
    {
        assign(first, last);
    }
    template <class Other>
    host_vector(const std::vector<Other> &other) : host_vector(other.begin(), other.end())
    {
    }
    template <class Other>
    host_vector(const device_vector<Other> &other) : host_vector(other.begin(), other.end())
    {
    }
    template <class Other> host_vector &operator=(const device_vector<Other> &other)
    {
        return assign(other.begin(), other.end()), *this;
    }

    void assign(size_t count, const T &value) { std::vector<T>::assign(count, value); }
    template <class It, class = emuThrust::Value<It>> void assign(It first, It last)
    {
        this->resize(std::distance(first, last));
        thrust::copy(first, last, this->begin());
    }
};
} // namespace thrust
