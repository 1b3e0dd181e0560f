// Builds a user's files into a program, with nvcc or with primer-nvcc. Nothing is written beside
// them.
#pragma once

#include "../emulator/base/processes.h"

// What the program is for. nvcc builds the first two, and the second only to say what its
// kernels need on a GPU of this capability. The others run on the emulator.
enum { REGISTERS_CAPABILITY = 90 };
typedef enum {
    FOR_GPU,
    FOR_REGISTERS,
    FOR_EMULATOR,
    FOR_CHECKER,
    FOR_MAP,
    FOR_COUNTERS,
    FOR_STEPS
} Purpose;

typedef struct {
    Purpose purpose;
    Strings files; // the first is CUDA, whatever its name
    Strings defines, includeFolders;
    Strings options; // the user's own, for the compiler
    bool isPlainC;   // the first file is, after all
    bool debug, forProfiler;
    const char *folder; // for the compiler to work in; NULL for the current one
    // A file in that folder, which is to name every header that is read. Another with .d added may
    // too.
    const char *listOfHeaders;
    int mostSeconds; // 0 for no limits
} Compilation;

typedef struct {
    Ending ending;
    const char *messages;
} Compiled;

// NULL if it is not installed.
const char *findNvcc(void);

Compiled compile(Compilation job, const char *output);

// These print the compiler's messages, and fail if it does. The second returns the program's path.
void compileAs(Compilation job, const char *program);
const char *compileOrFail(Compilation job);
