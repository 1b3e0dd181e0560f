// On the emulator the functions run in a process of their own, so that no mistake can end Python.
// Each line of its input asks for the call that a file holds, and the answer replaces that file.
#pragma once

#include "exports.h"

#include <signal.h>

namespace primerExports
{
struct Request {
    uint64_t function, count;
    PrimerArgument arguments[PRIMER_MOST_ARGUMENTS]; // their arrays follow, each once
};

static bool hasArray(const Request *request, uint64_t i)
{
    return request->arguments[i].bytes && request->arguments[i].sameAs == i;
}

// The answer has the result, the arrays that come back, and a text: the error, or a string that is
// returned.
static bool serve(const char *path, bool *hasFailed)
{
    Request request;
    FILE *file = fopen(path, "rb");
    bool isWhole = file && fread(&request, sizeof request, 1, file) == 1;
    for (uint64_t i = 0; isWhole && i < request.count; i++) {
        PrimerArgument *each = &request.arguments[i];
        if (hasArray(&request, i))
            isWhole = (each->value = (uint64_t)malloc(each->bytes)) &&
                      fread((void *)each->value, each->bytes, 1, file) == 1;
    }
    if (!isWhole || fclose(file) != 0) return false;
    uint64_t result = 0;
    const char *text =
        primerCall((int)request.function, request.arguments, (int)request.count, true, &result);
    *hasFailed = text;
    if (!text && strncmp(primerSignature((int)request.function), "const*c1", 8) == 0)
        text = (const char *)result;
    if (!(file = fopen(path, "wb"))) return false;
    fwrite(&result, sizeof result, 1, file);
    for (uint64_t i = 0; i < request.count; i++) {
        PrimerArgument each = request.arguments[i];
        if (hasArray(&request, i) && each.comesBack)
            fwrite((void *)each.value, each.bytes, 1, file);
        if (hasArray(&request, i)) free((void *)each.value);
    }
    fputs(text ? text : "", file);
    return !ferror(file) & (fclose(file) == 0);
}
} // namespace primerExports

// The second argument marks the lines that are for Python. A call that fails ends the process.
int main(int, char **argv)
{
    signal(SIGINT, SIG_IGN); // Ctrl-C is for Python, which ends this process if it wants to
    printf("%s", argv[2]);
    for (const primerExports::Export &each : primerExports::ALL)
        printf("%s;", each.signature.c_str());
    puts("");
    bool hasFailed = false;
    while (fflush(stdout) == 0 && !hasFailed && getchar() != EOF) {
        if (!primerExports::serve(argv[1], &hasFailed)) {
            perror(argv[1]);
            return 2;
        }
        printf("%s%s\n", argv[2], hasFailed ? "failed" : "done");
    }
    return 0;
}
