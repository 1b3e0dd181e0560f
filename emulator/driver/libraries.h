// The parts of CUDA that the emulator lacks.
#pragma once

#include <stdbool.h>

// For -lNAME. NULL if it is none of them.
const char *libraryLinkedAs(const char *name);

// What nvcc must be given for #include <NAME>, where the emulator needs nothing; or NULL.
const char *linkOptionFor(const char *header);

// For #include <NAME>. NULL if it is none of them.
const char *libraryOfHeader(const char *name, bool foundInToolkit);

// Whether the file that an #include found is NVIDIA's, and not the user's own of that name.
bool isToolkitHeader(const char *name, const char *path);

// Whether the compiler would find a toolkit's header of that name with no -I.
bool isInInstalledToolkit(const char *name);
