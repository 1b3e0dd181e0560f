// Host loops use every core where OpenMP is on, and are ordinary loops where it is not.
#pragma once

#ifdef _OPENMP
#include <omp.h>

#ifdef _MSC_VER
#define PRIMER_OMP(...) __pragma(omp __VA_ARGS__)
#else
#define PRIMER_PRAGMA(...) _Pragma(#__VA_ARGS__)
#define PRIMER_OMP(...) PRIMER_PRAGMA(omp __VA_ARGS__)
#endif

static inline int hostThreads(void) { return omp_get_max_threads(); }
static inline int hostThread(void) { return omp_get_thread_num(); }
#else
#define PRIMER_OMP(...)

static inline int hostThreads(void) { return 1; }
static inline int hostThread(void) { return 0; }
#endif

// Shares the next loop among the cores, if it covers enough bytes to repay waking them.
#define PARALLEL_FOR(bytes) PRIMER_OMP(parallel for if ((bytes) >= (1 << 20)))
