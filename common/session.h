// What is known about this run of the program, and how it speaks and ends.
#pragma once

#include "platform.h"

enum {
    EXIT_WRONG_RESULT = 1,
    EXIT_BAD_OPTION = 2, // or a launch past the device's limits
    EXIT_CUDA_ERROR = 3, // or not enough memory
    EXIT_NO_GPU = 77,    // CTest shows it as a skip
};

typedef enum { OUTPUT_TEXT, OUTPUT_JSON, OUTPUT_CSV } OutputFormat;

typedef struct {
    const char *program;
    OutputFormat format;
    bool onGpu;
    char device[256];
    double peakGbps;
    uint64_t seed;
    uint64_t arraysFilled; // gives each call of initialData numbers of its own
    bool headerPrinted;
} PrimerSession;

PRIMER_SHARED PrimerSession *primerSession(void)
{
    static PrimerSession session = {NULL, OUTPUT_TEXT, false, "host", 0, 1, 0, false};
    return &session;
}

static inline bool textOutput(void) { return primerSession()->format == OUTPUT_TEXT; }

// printf for people: silent under --json and --csv, where stdout holds records alone.
PRIMER_PRINTF(1) static inline void say(const char *format, ...)
{
    if (!textOutput()) return;
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}

static inline void printToStderr(const char *format, va_list arguments)
{
    fflush(stdout);
    if (primerSession()->program) fprintf(stderr, "%s: ", primerSession()->program);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

// One line on stderr, whatever the output format.
PRIMER_PRINTF(1) static inline void printNote(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    printToStderr(format, arguments);
    va_end(arguments);
}

PRIMER_NORETURN PRIMER_PRINTF(2) static inline void failWith(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    printToStderr(format, arguments);
    va_end(arguments);
    exit(status);
}

static inline const char *verdictText(bool verified) { return verified ? "verified" : "WRONG"; }

// The last line of main. Output lost to a full disk must not pass for success either.
static inline int exitStatus(bool verified)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        failWith(EXIT_BAD_OPTION, "the output could not be written in full");
    return verified ? EXIT_SUCCESS : EXIT_WRONG_RESULT;
}
