// What observers ask of the operating system. None of it allocates, since the program may have
// wrecked its heap.
#pragma once

#include <stdbool.h>

typedef enum { PAGE_UNKNOWN, PAGE_UNMAPPED, PAGE_CONSTANT, PAGE_WRITABLE } PageKind;

// Of the page in which the address lies. Never PAGE_UNKNOWN.
PageKind probePage(const char *address);

// False in a copy of the process.
bool isWatchedProcess(void);
bool stderrIsTerminal(void);

// -1 on failure. These say on stderr what went wrong.
int createFile(const char *path);
void writeToFile(int file, const char *text);
void closeFile(int file);
