// Opens a file of data for a lab to read.
#pragma once

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// If that fails, it returns NULL and says why. A pipe is refused, since it has no size and may
// never end.
static inline FILE *openInput(const char *path, double *bytes, const char **why)
{
    struct stat status;
    FILE *stream = NULL;
    bool exists = stat(path, &status) == 0;
    bool isOrdinary = exists && (status.st_mode & S_IFMT) == S_IFREG;
    if (isOrdinary) stream = fopen(path, "rb");
    *bytes = isOrdinary ? (double)status.st_size : 0;
    *why = exists && !isOrdinary ? "it is not an ordinary file" : strerror(errno);
    return stream;
}
