// cuda-rewrite: turns the preprocessor's output for a .cu file into plain C++. primer-nvcc runs it.
#include "cooperation.h"
#include "declarations.h"
#include "errors.h"
#include "launches.h"
#include "refusals.h"
#include "sides.h"
#include "spaces.h"
#include "watching.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void failOn(const char *path)
{
    fprintf(stderr, "cuda-rewrite: %s: %s\n", path, strerror(errno));
    _Exit(EXIT_FAILURE);
}

static _Noreturn void printUsage(void)
{
    fputs("Usage: cuda-rewrite PREPROCESSED OUTPUT [--device-side PREPROCESSED] [--relocatable]\n"
          "                    [--relaxed-constexpr]\n",
          stderr);
    _Exit(2);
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

// Checks each side as nvcc would, and returns the one text that serves both.
static Tokens readBothSides(const char *hostFile, const char *deviceFile, Dialect dialect)
{
    Tokens host = readTokens(readFile(hostFile));
    Symbols symbols = readSymbols(&host);
    checkHostCode(&symbols);
    if (!deviceFile) {
        checkDeviceCode(&symbols, dialect);
        return host;
    }
    Tokens device = readTokens(readFile(deviceFile));
    symbols = readSymbols(&device);
    checkDeviceCode(&symbols, dialect);
    return readTokens(mergeSides(&host, &device));
}

int main(int argc, char **argv)
{
    const char *deviceFile = NULL;
    Dialect dialect = {0};
    if (argc < 3) printUsage();
    for (int i = 3; i < argc; i++) {
        if (strcmp(argv[i], "--device-side") == 0 && i + 1 < argc)
            deviceFile = argv[++i];
        else if (strcmp(argv[i], "--relocatable") == 0)
            dialect.relocatable = true;
        else if (strcmp(argv[i], "--relaxed-constexpr") == 0)
            dialect.relaxedConstexpr = true;
        else
            printUsage();
    }
    Tokens tokens = readBothSides(argv[1], deviceFile, dialect);
    refuseMissingFeatures(&tokens);
    rewriteDeclarations(&tokens, dialect.relocatable);
    rewriteLaunches(&tokens);
    rewriteCooperation(&tokens);
    if (refusalCount() > 0) _Exit(EXIT_FAILURE);
    if (isWatched(&tokens)) rewriteForWatching(&tokens);

    FILE *out = fopen(argv[2], "wb");
    if (!out) failOn(argv[2]);
    writeTokens(&tokens, out);
    if (ferror(out) || fclose(out) != 0) failOn(argv[2]);
    _Exit(EXIT_SUCCESS); // not return: a sanitized build would list what was never freed
}
