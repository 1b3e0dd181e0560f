// The host's compiler, and the emulator's own parts.
#pragma once

#include "options.h"

typedef struct {
    const char *compiler; // for C++; with -x c it serves for C too
    const char *version;  // as it prints it
    bool isClang, isForArm;
    const char *rewriter, *libraryFolder, *emulatorFolder;
    const char *cudaHome; // the same parts, laid out like a toolkit
    // What -fopenmp means to this compiler. Apple's needs a header and a library from elsewhere.
    Strings openMpIncludeFlags, openMpCompileFlags, openMpLinkFlags;
    Strings linkFlags; // what the emulator's runtime needs
} Toolchain;

Toolchain findToolchain(const Options *options);
