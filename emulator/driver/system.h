// What the driver needs from the operating system.
#pragma once

#include "text.h"

// The running program's path, with links followed.
const char *ownPath(void);

bool isSameFile(const char *a, const char *b);

// A path in a private folder, which goes when the driver ends. `name` may have folders in it.
const char *scratchPath(const char *name);
void removeScratch(void);

// Runs a program, with no shell between, and returns its exit status. What it prints goes to the
// file `log`, unless that is NULL.
int runProgram(Words command, const char *log);

typedef enum { UTF_8, UTF_16_LE, UTF_16_BE, GB_18030 } Encoding;

// NULL if the bytes are not text in that encoding.
char *decoded(const char *bytes, size_t size, Encoding encoding);
