// What kernels call to read a texture, and to read or write a surface.
#pragma once

#include "atomics.h"
#include "textures.h"

namespace emuDetail
{
// A texel is a number, or a vector of two or four.
template <class T, class = void> struct Texel {
    using Channel = T;
};
template <class T> struct Texel<T, std::void_t<decltype(T::x)>> {
    using Channel = decltype(T::x);
};

template <class T> constexpr int channelBytes = sizeof(typename Texel<T>::Channel);
// NOLINTNEXTLINE(bugprone-sizeof-expression): it counts the fields
template <class T> constexpr int channels = sizeof(T) / channelBytes<T>;
template <class T>
constexpr bool isTexel = std::is_arithmetic_v<typename Texel<T>::Channel> && channelBytes<T> <= 4 &&
                         channels<T> != 3 && channels<T> <= 4;

// All here is inlined, so that the checker names the line of the program's own call.
template <class T>
EMU_INLINE T fetch(cudaTextureObject_t texture, EmuShape shape, float x, float y, float z,
                   int index)
{
    static_assert(isTexel<T>, "a texel has 1, 2 or 4 channels, of up to 32 bits each");
    EmuFetch request = {shape, {x, y, z}, index, channels<T>, channelBytes<T>};
    T result;
    emuFetch(texture, &request, &result);
    return result;
}

template <class T>
EMU_INLINE T accessSurface(cudaSurfaceObject_t surface, EmuShape shape, int x, int y, int z,
                           cudaSurfaceBoundaryMode boundary, bool writes, T value)
{
    static_assert(sizeof(T) <= 16 && (sizeof(T) & (sizeof(T) - 1)) == 0,
                  "a surface moves 1, 2, 4, 8 or 16 bytes at a time");
    EmuSurfaceAccess access = {shape, x, y, z, sizeof(T), writes, boundary};
    emuAccessSurface(surface, &access, &value);
    return value;
}
} // namespace emuDetail

template <class T> cudaChannelFormatDesc cudaCreateChannelDesc()
{
    using Channel = typename emuDetail::Texel<T>::Channel;
    if (!emuDetail::isTexel<T>) return {0, 0, 0, 0, cudaChannelFormatKindNone};
    int bits = 8 * emuDetail::channelBytes<T>, last = emuDetail::channels<T> == 4 ? bits : 0;
    return {bits, emuDetail::channels<T> == 1 ? 0 : bits, last, last,
            std::is_floating_point_v<Channel> ? cudaChannelFormatKindFloat
            : std::is_signed_v<Channel>       ? cudaChannelFormatKindSigned
                                              : cudaChannelFormatKindUnsigned};
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf()
{
    return {16, 0, 0, 0, cudaChannelFormatKindFloat};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2()
{
    return {16, 16, 0, 0, cudaChannelFormatKindFloat};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4()
{
    return {16, 16, 16, 16, cudaChannelFormatKindFloat};
}

// Each read has two forms: one returns the value, and the other stores it through a pointer.
// NOLINTBEGIN(bugprone-macro-parentheses): these are lists of parameters
#define EMU_FETCH(name, shape, x, y, z, index, ...)                                              \
    template <class T> EMU_INLINE T name(cudaTextureObject_t texture, __VA_ARGS__)               \
    {                                                                                            \
        return emuDetail::fetch<T>(texture, shape, x, y, z, index);                              \
    }                                                                                            \
    template <class T> EMU_INLINE void name(T *result, cudaTextureObject_t texture, __VA_ARGS__) \
    {                                                                                            \
        *result = emuDetail::fetch<T>(texture, shape, x, y, z, index);                           \
    }
#define EMU_SURFACE(name, shape, y, z, ...)                                                \
    template <class T>                                                                     \
    EMU_INLINE T name##read(cudaSurfaceObject_t surface, __VA_ARGS__,                      \
                            cudaSurfaceBoundaryMode boundary = cudaBoundaryModeTrap)       \
    {                                                                                      \
        return emuDetail::accessSurface(surface, shape, x, y, z, boundary, false, T{});    \
    }                                                                                      \
    template <class T>                                                                     \
    EMU_INLINE void name##read(T *result, cudaSurfaceObject_t surface, __VA_ARGS__,        \
                               cudaSurfaceBoundaryMode boundary = cudaBoundaryModeTrap)    \
    {                                                                                      \
        *result = emuDetail::accessSurface(surface, shape, x, y, z, boundary, false, T{}); \
    }                                                                                      \
    template <class T>                                                                     \
    EMU_INLINE void name##write(T value, cudaSurfaceObject_t surface, __VA_ARGS__,         \
                                cudaSurfaceBoundaryMode boundary = cudaBoundaryModeTrap)   \
    {                                                                                      \
        emuDetail::accessSurface(surface, shape, x, y, z, boundary, true, value);          \
    }
// NOLINTEND(bugprone-macro-parentheses)
EMU_FETCH(tex1Dfetch, EMU_LINEAR_MEMORY, 0, 0, 0, index, int index)
EMU_FETCH(tex1D, EMU_PLANE, x, 0, 0, 0, float x) // so a filter takes in the border above it
EMU_FETCH(tex2D, EMU_PLANE, x, y, 0, 0, float x, float y)
EMU_FETCH(tex3D, EMU_VOLUME, x, y, z, 0, float x, float y, float z)
EMU_FETCH(tex1DLayered, EMU_ROW, x, 0, 0, layer, float x, int layer)
EMU_FETCH(tex2DLayered, EMU_PLANE, x, y, 0, layer, float x, float y, int layer)
EMU_FETCH(texCubemap, EMU_CUBE, x, y, z, 0, float x, float y, float z)
EMU_FETCH(texCubemapLayered, EMU_CUBE, x, y, z, layer, float x, float y, float z, int layer)
EMU_SURFACE(surf1D, EMU_ROW, 0, 0, int x)
EMU_SURFACE(surf2D, EMU_PLANE, y, 0, int x, int y)
EMU_SURFACE(surf3D, EMU_VOLUME, y, z, int x, int y, int z)
EMU_SURFACE(surf1DLayered, EMU_ROW, 0, layer, int x, int layer)
EMU_SURFACE(surf2DLayered, EMU_PLANE, y, layer, int x, int y, int layer)
#undef EMU_SURFACE
#undef EMU_FETCH
