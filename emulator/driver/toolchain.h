// The host's compiler, and the emulator's own parts.
#pragma once

#include "request.h"

typedef struct {
    const char *compiler; // for C++; with -x c it serves for C too
    bool isClang;
    const char *rewriter, *libraryFolder, *emulatorFolder;
    // What -fopenmp means to this compiler. Apple's needs a header and a library from elsewhere.
    Words openMpIncludeFlags, openMpCompileFlags, openMpLinkFlags;
    Words linkFlags; // what the emulator's runtime needs
} Toolchain;

Toolchain findToolchain(const Request *request);
