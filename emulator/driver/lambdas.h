// A kernel's body is compiled as a lambda, of which the user knows nothing.
#pragma once

#include "sources.h"

// The compiler's messages, with the kernel's name where they speak of its lambda.
const char *withKernelsNamed(const char *log, Sources sources);
