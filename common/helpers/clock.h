// The host's clock.
#pragma once

#include "platform.h"

#include <time.h>

#if defined(__linux__) && !defined(CLOCK_MONOTONIC)
// -std=c11 hides these two, but every Linux C library has them.
#define CLOCK_MONOTONIC 1
int clock_gettime(int clock, struct timespec *now);
#endif

// Seconds since some fixed moment. Unlike the time of day, it never jumps.
static inline double cpuSecond(void)
{
#ifdef _WIN32
    LARGE_INTEGER ticks, ticksPerSecond;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticksPerSecond);
    return (double)ticks.QuadPart / (double)ticksPerSecond.QuadPart;
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
#endif
}
