// dim3, float4 and their kin, aligned as on a GPU.
#pragma once

#define EMU_VECTORS(name, T)                                                            \
    typedef struct name##1 { T x; }                                                     \
    name##1;                                                                            \
    typedef struct __attribute__((aligned(2 * sizeof(T)))) name##2 { T x, y; }          \
    name##2;                                                                            \
    typedef struct name##3 { T x, y, z; }                                               \
    name##3;                                                                            \
    typedef struct __attribute__((aligned(sizeof(T) < 4 ? 4 * sizeof(T) : 16))) name##4 \
    {                                                                                   \
        T x, y, z, w;                                                                   \
    }                                                                                   \
    name##4;                                                                            \
    static inline name##1 make_##name##1(T x)                                           \
    {                                                                                   \
        name##1 v = {x};                                                                \
        return v;                                                                       \
    }                                                                                   \
    static inline name##2 make_##name##2(T x, T y)                                      \
    {                                                                                   \
        name##2 v = {x, y};                                                             \
        return v;                                                                       \
    }                                                                                   \
    static inline name##3 make_##name##3(T x, T y, T z)                                 \
    {                                                                                   \
        name##3 v = {x, y, z};                                                          \
        return v;                                                                       \
    }                                                                                   \
    static inline name##4 make_##name##4(T x, T y, T z, T w)                            \
    {                                                                                   \
        name##4 v = {x, y, z, w};                                                       \
        return v;                                                                       \
    }

EMU_VECTORS(char, signed char)
EMU_VECTORS(uchar, unsigned char)
EMU_VECTORS(short, short)
EMU_VECTORS(ushort, unsigned short)
EMU_VECTORS(int, int)
EMU_VECTORS(uint, unsigned)
EMU_VECTORS(long, long)
EMU_VECTORS(ulong, unsigned long)
EMU_VECTORS(longlong, long long)
EMU_VECTORS(ulonglong, unsigned long long)
EMU_VECTORS(float, float)
EMU_VECTORS(double, double)
#undef EMU_VECTORS

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;
