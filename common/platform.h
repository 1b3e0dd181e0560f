// The system headers, and what differs between compilers and operating systems.
#pragma once

#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

#if defined(__CUDACC__) || defined(CUDART_VERSION)
#define PRIMER_HAS_CUDA
#include <cuda_runtime.h>
#endif

#if defined(__MINGW32__)
#define PRIMER_PRINTF(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#elif defined(__GNUC__)
#define PRIMER_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define PRIMER_PRINTF(at)
#endif

// For a function that holds state: in C++ all the files of a program then share one copy.
#ifdef __cplusplus
#define PRIMER_SHARED inline
#define PRIMER_NORETURN [[noreturn]]
#else
#define PRIMER_SHARED static inline
#define PRIMER_NORETURN _Noreturn
#endif

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline bool isTerminal(FILE *stream)
{
#ifdef _WIN32
    return _isatty(_fileno(stream)) != 0;
#else
    return isatty(stream == stderr ? STDERR_FILENO : STDOUT_FILENO) != 0;
#endif
}
