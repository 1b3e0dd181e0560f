// Opens a file of data for a lab to read.
#pragma once

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// Returns why it cannot be opened, or NULL. A pipe is refused, since it has no size and may never
// end.
static inline const char *openInput(const char *path, FILE **stream, double *bytes)
{
    struct stat status;
    if (stat(path, &status) != 0) return strerror(errno);
    if ((status.st_mode & S_IFMT) != S_IFREG) return "it is not an ordinary file";
    *bytes = (double)status.st_size;
    *stream = fopen(path, "rb");
    return *stream ? NULL : strerror(errno);
}
