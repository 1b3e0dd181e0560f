#include "text.h"

#include "system.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *resized(void *memory, size_t bytes)
{
    void *larger = realloc(memory, bytes);
    if (!larger) fail("there is not enough memory.");
    return larger;
}

char *newText(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = resized(NULL, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

char *replaced(const char *text, const char *old, const char *replacement)
{
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, old)); at += strlen(old)) count++;
    char *result = resized(NULL, strlen(text) + count * strlen(replacement) + 1), *end = result;
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old))
        end += sprintf(end, "%.*s%s", (int)(at - text), text, replacement);
    memcpy(end, text, strlen(text) + 1);
    return result;
}

bool startsWith(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool endsWith(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

bool isAmong(const char *word, const char *list)
{
    while (*list) {
        size_t length = strcspn(list, " ");
        bool open = list[length - 1] == '*';
        if (strncmp(word, list, length - open) == 0 && (open || !word[length])) return true;
        list += length + (list[length] == ' ');
    }
    return false;
}

void addWord(Words *words, const char *word)
{
    words->at = (const char **)resized((void *)words->at, (words->count + 2u) * sizeof word);
    words->at[words->count++] = word;
    words->at[words->count] = NULL;
}

void addWords(Words *words, Words more)
{
    for (int i = 0; i < more.count; i++) addWord(words, more.at[i]);
}

bool hasWord(Words words, const char *word)
{
    for (int i = 0; i < words.count; i++)
        if (strcmp(words.at[i], word) == 0) return true;
    return false;
}

Words splitAt(const char *text, char separator)
{
    Words words = {0};
    while (*text) {
        size_t length = strcspn(text, (char[]){separator, '\0'});
        if (length) addWord(&words, newText("%.*s", (int)length, text));
        text += length + (text[length] != '\0');
    }
    return words;
}

static void report(const char *kind, const char *format, va_list arguments)
{
    fprintf(stderr, "primer-nvcc: %s: ", kind);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("warning", format, arguments);
    va_end(arguments);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("error", format, arguments);
    va_end(arguments);
    finish(EXIT_BAD_INPUT);
}

void finish(int status)
{
    removeScratch();
    if (fflush(stdout) != 0 && status == 0) {
        perror("primer-nvcc: error: cannot write the output");
        status = EXIT_BAD_INPUT;
    }
    _Exit(status); // not exit: a sanitized build would list what was never freed
}
