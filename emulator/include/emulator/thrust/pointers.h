// Thrust's pointers into device memory, which the host may follow: each access is then a copy.
#pragma once

#include "../../cuda_runtime.h"
#include "../libraries.h"

#include <iterator>
#include <ostream>
#include <stdexcept>
#include <string>

namespace thrust
{
struct system_error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

namespace system
{
using thrust::system_error;
}

template <class T> class device_ptr;
template <class T> class device_reference;
} // namespace thrust

namespace emuThrust
{
inline void require(cudaError_t error, const char *what)
{
    if (!error) return;
    cudaGetLastError();
    if (error == cudaErrorMemoryAllocation) throw std::bad_alloc();
    throw thrust::system_error(std::string(what) + " failed: " + cudaGetErrorName(error) + ": " +
                               cudaGetErrorString(error));
}

// Where an iterator's elements are, as bits. One that makes its values up has neither.
enum { ANYWHERE, ON_HOST, ON_DEVICE };

template <class Iterator> using Value = typename std::iterator_traits<Iterator>::value_type;

// All that follows from a `Place`, which is a number or another iterator, and Self's operator*.
template <class Self, class Place, class Element, class Reference, int where> class Iterator
{
    Self &self() { return static_cast<Self &>(*this); }

protected:
    Place place;

public:
    using iterator_category = std::random_access_iterator_tag;
    using value_type = Element;
    using difference_type = ptrdiff_t;
    using pointer = void;
    using reference = Reference;
    static constexpr int system = where;

    // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): the iterators inherit it
    explicit Iterator(Place first = Place()) : place(first) {}
    Place base() const { return place; }

    Self &operator+=(ptrdiff_t steps) { return place += steps, self(); }
    Self &operator-=(ptrdiff_t steps) { return *this += -steps; }
    Self &operator++() { return *this += 1; }
    Self &operator--() { return *this -= 1; }
    Self operator++(int) { return (*this += 1) - 1; }
    Self operator--(int) { return (*this -= 1) + 1; }
    Reference operator[](ptrdiff_t index) const
    {
        return *(static_cast<const Self &>(*this) + index);
    }

    friend Self operator+(Self at, ptrdiff_t steps) { return at += steps; }
    friend Self operator+(ptrdiff_t steps, Self at) { return at += steps; }
    friend Self operator-(Self at, ptrdiff_t steps) { return at -= steps; }
    friend ptrdiff_t operator-(const Self &a, const Self &b)
    {
        if constexpr (std::is_arithmetic_v<Place>)
            return (ptrdiff_t)a.place - (ptrdiff_t)b.place;
        else
            return a.place - b.place;
    }
    friend bool operator==(const Self &a, const Self &b) { return a.place == b.place; }
    friend bool operator!=(const Self &a, const Self &b) { return a.place != b.place; }
    friend bool operator<(const Self &a, const Self &b) { return a.place < b.place; }
    friend bool operator>(const Self &a, const Self &b) { return a.place > b.place; }
    friend bool operator<=(const Self &a, const Self &b) { return a.place <= b.place; }
    friend bool operator>=(const Self &a, const Self &b) { return a.place >= b.place; }
};
} // namespace emuThrust

namespace thrust
{
using std::advance, std::distance, std::next, std::prev;

template <class T> class device_reference
{
    T *address;

public:
    using value_type = std::remove_const_t<T>;

    explicit device_reference(T *element) : address(element) {}
    device_reference(const device_reference &) = default;
    device_ptr<T> operator&() const { return device_ptr<T>(address); }

    operator value_type() const
    {
        if (emuOnDevice()) return *address;
        alignas(T) unsigned char bytes[sizeof(T)];
        emuThrust::require(cudaMemcpy(bytes, address, sizeof(T), cudaMemcpyDeviceToHost), "a copy");
        return *reinterpret_cast<value_type *>(bytes);
    }
    device_reference &operator=(const value_type &value)
    {
        if (emuOnDevice())
            *address = value;
        else
            emuThrust::require(cudaMemcpy(address, &value, sizeof(T), cudaMemcpyHostToDevice),
                               "a copy");
        return *this;
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies the element
    device_reference &operator=(const device_reference &other)
    {
        return *this = value_type(other), *this;
    }

#define EMU_UPDATE(sign)                                       \
    device_reference &operator sign(const value_type &operand) \
    {                                                          \
        value_type value = *this;                              \
        return *this = value sign operand;                     \
    }
    // clang-format off
    EMU_UPDATE(+=) EMU_UPDATE(-=) EMU_UPDATE(*=) EMU_UPDATE(/=) EMU_UPDATE(%=)
    EMU_UPDATE(&=) EMU_UPDATE(|=) EMU_UPDATE(^=) EMU_UPDATE(<<=) EMU_UPDATE(>>=)
#undef EMU_UPDATE
    device_reference &operator++() { return *this += 1; }
    // clang-format on
    device_reference &operator--() { return *this -= 1; }
    value_type operator++(int)
    {
        value_type old = *this;
        return *this = old + 1, old;
    }
    value_type operator--(int)
    {
        value_type old = *this;
        return *this = old - 1, old;
    }
    friend std::ostream &operator<<(std::ostream &out, const device_reference &element)
    {
        return out << value_type(element);
    }
};

template <> class device_ptr<void>
{
    void *address;

public:
    explicit device_ptr(void *raw = nullptr) : address(raw) {}
    template <class T> device_ptr(device_ptr<T> other) : address(other.get()) {}
    void *get() const { return address; }
};

template <class T>
class device_ptr : public emuThrust::Iterator<device_ptr<T>, T *, std::remove_const_t<T>,
                                              device_reference<T>, emuThrust::ON_DEVICE>
{
public:
    device_ptr(std::nullptr_t = nullptr) {}
    explicit device_ptr(T *raw) { this->place = raw; }
    template <class Other, class = std::enable_if_t<std::is_convertible_v<Other *, T *>>>
    device_ptr(device_ptr<Other> other) : device_ptr(other.get())
    {
    }
    T *get() const { return this->place; }
    explicit operator bool() const { return get(); }
    device_reference<T> operator*() const { return device_reference<T>(get()); }
    template <class Pass> T *raw(Pass pass) const { return pass(get()); }
};

template <class T> device_ptr<T> device_pointer_cast(T *raw) { return device_ptr<T>(raw); }
template <class T> device_ptr<T> device_pointer_cast(device_ptr<T> pointer) { return pointer; }
template <class T> T *raw_pointer_cast(device_ptr<T> pointer) { return pointer.get(); }
template <class T> T *raw_pointer_cast(T *raw) { return raw; }

template <class T> device_ptr<T> device_malloc(size_t count)
{
    T *raw = nullptr;
    if (count > SIZE_MAX / sizeof(T)) throw std::bad_alloc();
    if (count) emuThrust::require(cudaMalloc(&raw, count * sizeof(T)), "an allocation");
    return device_ptr<T>(raw);
}

inline device_ptr<void> device_malloc(size_t bytes) { return device_malloc<char>(bytes); }
inline void device_free(device_ptr<void> pointer) { cudaFree(pointer.get()); }
} // namespace thrust
