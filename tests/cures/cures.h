// Each piece of the checker's advice, followed. A file here is built twice. A case
//     CURE(name, "KIND", "words of the advice") { ... }
// must first get a finding of that kind with that advice, and then, with -DCURED, none at all.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef CURED
constexpr bool cured = true;
#else
constexpr bool cured = false;
#endif

struct Case {
    static inline const Case *last;
    const char *name;
    void (*run)(void);
    const Case *previous = last;
    Case(const char *name, void (*run)(void)) noexcept : name(name), run(run) { last = this; }
};

#define CURE(name, kind, advice)               \
    static void name(void);                    \
    static const Case name##Case(#name, name); \
    static void name(void)

template <class T> T *unwritten(size_t count)
{
    T *d_values;
    cudaMalloc(&d_values, count * sizeof(T));
    return d_values;
}

template <class T> T *zeros(size_t count)
{
    T *d_values = unwritten<T>(count);
    cudaMemset(d_values, 0, count * sizeof(T));
    return d_values;
}

template <class T, size_t count> T *copyOf(const T (&values)[count])
{
    T *d_values = unwritten<T>(count);
    cudaMemcpy(d_values, values, sizeof values, cudaMemcpyHostToDevice);
    return d_values;
}

// A lambda as a kernel, for a case that needs only a line or two.
template <class Body> __global__ void kernel(Body body) { body(); }
#define ON_DEVICE(blocks, threads, ...) kernel<<<blocks, threads>>>([=] __device__ { __VA_ARGS__; })

// The reset frees everything, so that no case is warned of leaks unless it exits by itself.
int main(int argc, char **argv)
{
    for (const Case *each = Case::last; each; each = each->previous)
        if (strcmp(each->name, argv[argc - 1]) == 0) each->run();
    return cudaDeviceReset();
}
