#include "modes.h"

#include "text.h"

#include <string.h>

// The thread sanitizer's flags make the compiler report each access. The observer's library then
// takes the place of that sanitizer's own.
#define WATCH "-gdwarf-4 -fsanitize=thread "
#define GCC_WATCH WATCH "-Og --param=tsan-instrument-func-entry-exit=0"
#define CLANG_WATCH                                               \
    WATCH "-O0 -mllvm -tsan-instrument-read-before-write -mllvm " \
          "-tsan-instrument-func-entry-exit=0"
#ifdef __APPLE__
#define LINK_WATCH ""
#else
#define LINK_WATCH "-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset"
#endif

// A map shows each access that the source makes, even one that changes nothing.
#define GCC_MAP GCC_WATCH " -fno-tree-fre"

// The counters want gcc to merge repeated loads, as nvcc does. They also follow each branch and
// call, and need the code to stay in the order of the source.
#define COUNT "-gdwarf-4 -fsanitize=thread -fno-omit-frame-pointer -fsanitize-coverage=trace-pc"
#define GCC_COUNT                                                               \
    COUNT " -Og --param=tsan-instrument-func-entry-exit=0 -fno-reorder-blocks " \
          "-fno-thread-jumps -fno-builtin-memcpy"
#define CLANG_COUNT                                                     \
    COUNT ",bb,no-prune -O0 -mllvm -tsan-instrument-read-before-write " \
          "-mllvm -tsan-instrument-func-entry-exit=0"

static const Mode modes[] = {
    {"", NULL, NULL, "", "", ""},
    {"--check", "cuda_checker", "CUDA_EMULATOR_CHECK", GCC_WATCH, CLANG_WATCH, LINK_WATCH},
    {"--map", "cuda_map", "CUDA_EMULATOR_CHECK", GCC_MAP, CLANG_WATCH, LINK_WATCH},
    {"--counters", "cuda_counters", "CUDA_EMULATOR_CHECK", GCC_COUNT, CLANG_COUNT, LINK_WATCH},
};

const Mode *const plainMode = &modes[0];

const Mode *findMode(const char *option)
{
    for (int i = 1; i < COUNT_OF(modes); i++)
        if (strcmp(option, modes[i].option) == 0) return &modes[i];
    return NULL;
}
