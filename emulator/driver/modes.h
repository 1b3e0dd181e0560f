// The kinds of program that the driver can build.
#pragma once

typedef struct {
    const char *option;   // "" for the plain program
    const char *observer; // the library that watches its accesses; NULL for none
    const char *macros;   // that tell the emulator's headers
    const char *gccFlags, *clangFlags, *linkFlags;
} Mode;

extern const Mode *const plainMode;

// NULL if the option names no mode.
const Mode *findMode(const char *option);
