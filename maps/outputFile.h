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
    char target[4096]; // where the path leads
    char draft[4200];  // "" if the path is written directly
} OutputFile;

// Follows links, if the path exists.
static inline void findTarget(OutputFile *file, const char *path)
{
#ifdef _WIN32
    char *real = NULL;
#else
    char *real = realpath(path, NULL);
#endif
    file->path = path;
    snprintf(file->target, sizeof file->target, "%s", real ? real : path);
    free(real);
}

static inline bool isPicture(const char *path)
{
    char start[16] = "";
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    size_t length = fread(start, 1, sizeof start - 1, file);
    fclose(file);
    return length == 0 || strncmp(start, "<svg", 4) == 0 || strcmp(start, "<!doctype html>") == 0;
}

// Whether the path leads to a file whose name says that it is something else: a source, or data.
static inline bool holdsOtherWork(const char *path)
{
    static const char *const endings[] = {".svg", ".html", ".htm", ".SVG", ".HTML", ".HTM"};
    struct stat status;
    if (stat(path, &status) != 0 || (status.st_mode & S_IFMT) != S_IFREG) return false;
    OutputFile file;
    findTarget(&file, path);
    const char *slash = strrchr(file.target, '/'), *name = slash ? slash + 1 : file.target,
               *ending = strrchr(name, '.');
    for (int i = 0; i < COUNT_OF(endings) && ending; i++)
        if (strcmp(ending, endings[i]) == 0) return false;
    return (ending || strstr(name, "akefile")) && !isPicture(path);
}

// Ends the program before it has done any work, if it would lose some. Either may be NULL.
static inline void requireSafeOutputs(const char *svg, const char *html)
{
    const char *const paths[] = {svg, html};
    for (int i = 0; i < COUNT_OF(paths); i++)
        if (paths[i] && holdsOtherWork(paths[i]))
            failWith(EXIT_BAD_OPTION,
                     "%s '%s' would write over a file that is not a picture. Choose another name.",
                     i == 0 ? "--svg" : "--html", paths[i]);
    if (svg && html && strcmp(svg, html) == 0 && strncmp(svg, "/dev/", 5) != 0)
        failWith(EXIT_BAD_OPTION, "--svg and --html both name '%s'. Give each its own file.", svg);
}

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
    findTarget(file, path);
    file->draft[0] = '\0';
    // A device, a pipe or a link to nowhere must not be replaced by a plain file.
    bool special = exists && (status.st_mode & S_IFMT) != S_IFREG;
#ifndef _WIN32
    special |= strncmp(path, "/dev/std", 8) == 0;
    special |= lstat(file->target, &status) == 0 && S_ISLNK(status.st_mode);
    if (exists && access(path, W_OK) != 0) failToWrite(file, false);
#endif
    if (!special && path[0])
        snprintf(file->draft, sizeof file->draft, "%s.%d.part", file->target, (int)getpid());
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
    if (!MoveFileExA(file->draft, file->target, MOVEFILE_REPLACE_EXISTING)) failToWrite(file, true);
#else
    if (rename(file->draft, file->target) != 0) failToWrite(file, true);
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
