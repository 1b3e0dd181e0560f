// cuda-rewrite INPUT OUTPUT: turns the preprocessor's output for a .cu file into plain C++.
#include "cooperation.h"
#include "declarations.h"
#include "errors.h"
#include "launches.h"
#include "refusals.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void failOn(const char *path)
{
    fprintf(stderr, "cuda-rewrite: %s: %s\n", path, strerror(errno));
    exit(EXIT_FAILURE);
}

static char *readFile(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END) != 0) failOn(path);
    long size = ftell(file);
    char *text = size < 0 ? NULL : calloc((size_t)size + 1, 1);
    if (!text || fseek(file, 0, SEEK_SET) != 0 ||
        fread(text, 1, (size_t)size, file) != (size_t)size)
        failOn(path);
    fclose(file);
    return text;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("Usage: cuda-rewrite PREPROCESSED OUTPUT.cpp\n", stderr);
        return 2;
    }
    Tokens tokens = readTokens(readFile(argv[1]));
    refuseMissingFeatures(&tokens);
    rewriteDeclarations(&tokens);
    rewriteLaunches(&tokens);
    rewriteCooperation(&tokens);
    if (refusalCount() > 0) _Exit(EXIT_FAILURE);

    FILE *out = fopen(argv[2], "wb");
    if (!out) failOn(argv[2]);
    writeTokens(&tokens, out);
    if (ferror(out) || fclose(out) != 0) failOn(argv[2]);
    _Exit(EXIT_SUCCESS); // not return: a sanitized build would list what was never freed
}
