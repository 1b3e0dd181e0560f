// From return addresses to the user's file and line, by way of addr2line, or atos on macOS.
#define _GNU_SOURCE
#include "checker.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifndef __APPLE__
#include <link.h>
#endif

// Runs the command, with no shell between, and returns its output to read. NULL on failure.
static FILE *startCommand(char *const *command, pid_t *child)
{
    int ends[2];
    if (pipe(ends) != 0) return NULL;
    *child = fork();
    if (*child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execvp(command[0], command);
        _exit(127);
    }
    close(ends[1]);
    return fdopen(ends[0], "r");
}

static FILE *startLookup(const EmuTrace *trace, pid_t *child)
{
    static char texts[EMU_TRACE_DEPTH + 1][32];
    Dl_info program, owner;
    if (!dladdr(texts, &program)) return NULL;
#ifdef __APPLE__
    uintptr_t bias = 0;
    snprintf(texts[EMU_TRACE_DEPTH], sizeof *texts, "%p", program.dli_fbase);
    char *command[EMU_TRACE_DEPTH + 8] = {
        "atos", "-i", "-fullPath", "-o", (char *)program.dli_fname, "-l", texts[EMU_TRACE_DEPTH]};
#else
    uintptr_t bias = ((const ElfW(Ehdr) *)program.dli_fbase)->e_type == ET_DYN
                         ? (uintptr_t)program.dli_fbase
                         : 0;
    snprintf(texts[EMU_TRACE_DEPTH], sizeof *texts, "/proc/%d/exe", (int)getpid());
    char *command[EMU_TRACE_DEPTH + 8] = {"addr2line", "-i", "-e", texts[EMU_TRACE_DEPTH]};
#endif
    int words = 0;
    while (command[words]) words++;
    int firstAddress = words;
    for (int i = 0; i < trace->depth; i++) {
        if (!dladdr(trace->frames[i], &owner) || owner.dli_fbase != program.dli_fbase) continue;
        // A return address may belong to the next line; the byte before it is the call's.
        snprintf(texts[i], sizeof *texts, "0x%llx",
                 (unsigned long long)((uintptr_t)trace->frames[i] - 1 - bias));
        command[words++] = texts[i];
    }
    return words > firstAddress ? startCommand(command, child) : NULL;
}

// Cuts a line of the tool's output down to FILE:LINE.
static char *trimmed(char *line)
{
    line[strcspn(line, "\n")] = '\0';
#ifdef __APPLE__
    char *open = strstr(line, ") (");
    if (!open) return "??";
    line[strlen(line) - 1] = '\0';
    return open + 3;
#else
    char *extra = strstr(line, " (discriminator");
    if (extra) *extra = '\0';
    return line;
#endif
}

static bool isUsersCode(const char *place)
{
    static const char *const foreign[] = {"emulator/include/", "emulator/runtime/",
                                          "emulator/checker/", "emulator/counters/",
                                          "/include/c++/",     "/usr/include/"};
    const char *line = strrchr(place, ':');
    if (!line || line[1] < '1' || line[1] > '9' || place[0] == '?') return false;
    for (size_t i = 0; i < sizeof foreign / sizeof *foreign; i++)
        if (strstr(place, foreign[i])) return false;
    return true;
}

static const char *relativeToHere(const char *path)
{
    char here[1024];
    const char *candidates[] = {getenv("PWD"), getcwd(here, sizeof here)};
    for (int i = 0; i < 2; i++) {
        size_t length = candidates[i] ? strlen(candidates[i]) : 0;
        if (length && strncmp(path, candidates[i], length) == 0 && path[length] == '/')
            return path + length + 1;
    }
    return path;
}

Place placeOf(const EmuTrace *trace)
{
    Place place = {"(no line; is addr2line installed?):0"};
    pid_t child;
    FILE *output = startLookup(trace, &child);
    if (!output) return place;
    char line[sizeof place.text];
    for (bool found = false; fgets(line, sizeof line, output);) {
        const char *candidate = trimmed(line);
        if (found || !isUsersCode(candidate)) continue;
        snprintf(place.text, sizeof place.text, "%s", relativeToHere(candidate));
        found = true;
    }
    fclose(output);
    if (child > 0) waitpid(child, NULL, 0);
    return place;
}
