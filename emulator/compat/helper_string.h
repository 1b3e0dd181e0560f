// The command line as NVIDIA's samples read it: -name=value or --name=value, in any case.
#pragma once

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif

// The option's value; "" if it has none, and NULL if it is absent.
inline const char *compatOption(int argc, const char **argv, const char *name)
{
    for (int i = argc - 1; i > 0; i--) {
        const char *given = argv[i] + strspn(argv[i], "-"), *wanted = name;
        while (*wanted && tolower((unsigned char)*given) == tolower((unsigned char)*wanted)) {
            given++;
            wanted++;
        }
        if (!*wanted && (!*given || *given == '=' || wanted[-1] == '='))
            return given + (*given == '=');
    }
    return NULL;
}

inline bool checkCmdLineFlag(int argc, const char **argv, const char *name)
{
    return compatOption(argc, argv, name) != NULL;
}

inline int getCmdLineArgumentInt(int argc, const char **argv, const char *name)
{
    const char *value = compatOption(argc, argv, name);
    return value ? (int)strtol(value, NULL, 10) : 0;
}

inline float getCmdLineArgumentFloat(int argc, const char **argv, const char *name)
{
    const char *value = compatOption(argc, argv, name);
    return value ? strtof(value, NULL) : 0;
}

inline bool getCmdLineArgumentString(int argc, const char **argv, const char *name, char **value)
{
    *value = (char *)compatOption(argc, argv, name);
    return *value != NULL;
}

// Looks here and beside the program, and in a data folder in each. The caller frees the result.
inline char *sdkFindFilePath(const char *name, const char *program)
{
    const char *slash = program ? strrchr(program, '/') : NULL;
    int folder = slash ? (int)(slash + 1 - program) : 0;
    size_t size = folder + strlen("data/") + strlen(name) + 1;
    char *path = (char *)malloc(size);
    for (int place = 0; path && place < 4; place++) {
        snprintf(path, size, "%.*s%s%s", place < 2 ? 0 : folder, slash ? program : "",
                 place % 2 ? "data/" : "", name);
        FILE *file = fopen(path, "rb");
        if (!file) continue;
        fclose(file);
        return path;
    }
    free(path);
    return NULL;
}
