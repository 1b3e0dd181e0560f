// Strings and lists of them. The driver runs for a moment and frees nothing.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

typedef struct {
    const char **at; // ends with NULL, as a command's arguments do
    int count;
} Words;

// Like realloc, but never NULL.
void *resized(void *memory, size_t bytes);

__attribute__((format(printf, 1, 2))) char *newText(const char *format, ...);
char *replaced(const char *text, const char *old, const char *replacement);
bool startsWith(const char *text, const char *start);
bool endsWith(const char *text, const char *end);

// `list` is words with a space between them. A word that ends in * stands for all that start so.
bool isAmong(const char *word, const char *list);

void addWord(Words *words, const char *word);
void addWords(Words *words, Words more);
bool hasWord(Words words, const char *word);
Words splitAt(const char *text, char separator);

// ADD(&command, "-o", output)
#define ADD(words, ...) \
    addWords(words,     \
             (Words){(const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__}))})

__attribute__((format(printf, 1, 2))) void warn(const char *format, ...);

// Ends the driver with the project's exit code for bad input.
__attribute__((format(printf, 1, 2))) _Noreturn void fail(const char *format, ...);
_Noreturn void finish(int status);

enum { EXIT_BAD_INPUT = 2 };
