// Device printf. As on a GPU, it fills a ring that reaches stdout when the host next waits, and
// in which new lines overwrite old ones.
#include "runtime.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// As measured on an H200 with CUDA 13.0.
enum { DEFAULT_CAPACITY = 8650752, BYTES_A_LINE = 256 };

static size_t capacity = DEFAULT_CAPACITY;
static char **ring; // made by the first printf, after which its size is fixed
static size_t written;

static size_t ringLines(void) { return capacity / BYTES_A_LINE + (capacity < BYTES_A_LINE); }

int emuPrintf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length =
        emuRunningKernel ? vsnprintf(NULL, 0, format, arguments) : vprintf(format, arguments);
    va_end(arguments);
    if (!emuRunningKernel || length < 0) return length;

    if (!ring) ring = (char **)emuNew(ringLines() * sizeof *ring);
    char **line = &ring[written++ % ringLines()];
    free(*line);
    *line = emuNew((size_t)length + 1);
    va_start(arguments, format);
    vsnprintf(*line, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return length;
}

void emuFlushOutput(void)
{
    for (size_t i = written > ringLines() ? written - ringLines() : 0; i < written; i++) {
        char **line = &ring[i % ringLines()];
        fputs(*line, stdout);
        free(*line);
        *line = NULL;
    }
    written = 0;
}

size_t emuUnflushedLines(void) { return written; }

size_t emuOutputCapacity(void) { return capacity; }

cudaError_t emuSetOutputCapacity(size_t bytes)
{
    if (ring) return cudaErrorInvalidValue;
    if (bytes > emuFreeMemory()) return cudaErrorMemoryAllocation;
    capacity = bytes;
    return cudaSuccess;
}

void emuResetOutput(void)
{
    emuFlushOutput();
    free((void *)ring);
    ring = NULL;
    capacity = DEFAULT_CAPACITY;
}
