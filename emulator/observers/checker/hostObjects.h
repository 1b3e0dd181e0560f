// How large the host's own objects are. Where the system does not tell, nothing is found.
#pragma once

#include "checker.h"

typedef struct {
    const char *start; // NULL if there is no such object
    size_t bytes;
} Extent;

// heap_posix.c: a block from malloc, new or their kin.
Extent heapBlockAt(const void *address);

// globals_posix.c: a global or static variable, or a constant that has a name.
Extent globalAt(const void *address);
bool isInProgramImage(const void *address);
bool isFunction(const void *address);
