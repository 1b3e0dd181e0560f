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

static const Mode modes[] = {
    {"", NULL, NULL, "", "", ""},
    {"--check", "cuda_checker", "CUDA_EMULATOR_CHECK", GCC_WATCH, CLANG_WATCH, LINK_WATCH},
    {"--map", "cuda_map", "CUDA_EMULATOR_CHECK", GCC_WATCH, CLANG_WATCH, LINK_WATCH},
};

const Mode *const plainMode = &modes[0];

const Mode *findMode(const char *option)
{
    for (int i = 1; i < COUNT_OF(modes); i++)
        if (strcmp(option, modes[i].option) == 0) return &modes[i];
    return NULL;
}
