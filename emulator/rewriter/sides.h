// nvcc compiles a file twice: for the host, and with __CUDA_ARCH__ for the device. The emulator
// has one build, so it takes each declaration from the side that uses it.
#pragma once

#include "lexer.h"

// Returns the text of that one build. Refuses a difference that one build cannot hold.
const char *mergeSides(const Tokens *host, const Tokens *device);
