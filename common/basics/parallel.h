// Host loops use every core where OpenMP is on, and are ordinary loops where it is not.
#pragma once

#include "system.h"

#define PARALLEL_FOR PRIMER_PARALLEL_FOR

#ifdef _OPENMP
#include <omp.h>

static inline int hostThreads(void) { return omp_get_max_threads(); }
static inline int hostThread(void) { return omp_get_thread_num(); }
#else
static inline int hostThreads(void) { return 1; }
static inline int hostThread(void) { return 0; }
#endif
