// What the headers beyond primer.h need from the system.
#pragma once

#include "../helpers/platform.h"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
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
