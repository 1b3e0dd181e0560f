// A file that is written whole or not at all: it gets its name only once it is complete.
#pragma once

#include "../common/basics/session.h"

#include <errno.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <process.h>
#endif

typedef struct {
    FILE *stream;
    const char *path;
    char draft[4200]; // "" if the path is written directly
} OutputFile;

PRIMER_NORETURN static inline void failToWrite(const OutputFile *file, bool removeDraft)
{
    int cause = errno;
    if (removeDraft && file->draft[0]) remove(file->draft);
    printNote("cannot write '%s': %s", file->path, strerror(cause));
    fflush(NULL);
    _Exit(EXIT_BAD_OPTION); // not exit: --map draws while the program is already exiting
}

static inline void openOutput(OutputFile *file, const char *path)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    file->path = path;
    file->draft[0] = '\0';
    // A device, a pipe or a link must not be replaced by a plain file.
    bool special = exists && (status.st_mode & S_IFMT) != S_IFREG;
#ifndef _WIN32
    special |= lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
    if (exists && access(path, W_OK) != 0) failToWrite(file, false);
#endif
    if (!special && path[0])
        snprintf(file->draft, sizeof file->draft, "%s.%d.part", path, (int)getpid());
    file->stream = fopen(file->draft[0] ? file->draft : path, "wb");
    if (!file->stream) failToWrite(file, false);
}

static inline void closeOutput(OutputFile *file)
{
    bool failed = ferror(file->stream) != 0;
    if (fclose(file->stream) != 0 || failed) failToWrite(file, true);
    if (!file->draft[0]) return;
#ifdef _WIN32
    errno = EACCES;
    if (!MoveFileExA(file->draft, file->path, MOVEFILE_REPLACE_EXISTING)) failToWrite(file, true);
#else
    if (rename(file->draft, file->path) != 0) failToWrite(file, true);
#endif
}

// Writes text so that it stays text in XML and HTML.
static inline void writeMarkupText(FILE *out, const char *text)
{
    for (; *text; text++)
        if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
}
