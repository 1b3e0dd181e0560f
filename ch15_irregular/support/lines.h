// A text file, line by line, in whichever way it was saved.
#pragma once

#include "../../common/basics/inputFile.h"
#include "../../common/lab.h"

#include <ctype.h>

enum { LONGEST_LINE = 1024, MAX_WORDS = 6 };

typedef struct {
    FILE *stream;
    const char *path;
    double bytes; // in the file
    bool isWide;  // it is UTF-16, which adds a zero byte to each letter
    long long number;
    char text[LONGEST_LINE + 1];
    char *words[MAX_WORDS]; // of the last line, in lower case
    int wordCount;
} Lines;

PRIMER_NORETURN static inline void refuseLine(const Lines *file, ShortText why)
{
    if (!file->number) failWith(EXIT_BAD_OPTION, "%s: %s", file->path, why.text);
    failWith(EXIT_BAD_OPTION, "%s:%lld: %s", file->path, file->number, why.text);
}

static inline void openLines(Lines *file, const char *path)
{
    memset(file, 0, sizeof *file);
    file->path = path;
    const char *why;
    file->stream = openInput(path, &file->bytes, &why);
    if (!file->stream) refuseLine(file, shortText("%s", why));
    char start[4] = "";
    size_t count = fread(start, 1, 3, file->stream);
    if (count == 3 && !memcmp(start, "\x1F\x8B", 2))
        refuseLine(file, shortText("it is compressed. Unpack it first"));
    file->isWide = !memcmp(start, "\xFF\xFE", 2) || !memcmp(start, "\xFE\xFF", 2);
    fseek(file->stream, file->isWide ? 2 : !strcmp(start, "\xEF\xBB\xBF") ? 3 : 0, SEEK_SET);
}

static inline int nextLetter(Lines *file)
{
    int letter = getc(file->stream);
    while (letter == 0 && file->isWide) letter = getc(file->stream);
    return letter;
}

// Commas part the words only if one follows the first. Elsewhere one may stand for a decimal point.
static inline void splitWords(Lines *file)
{
    const char *first = file->text + strspn(file->text, " \t");
    const char *between = first[strcspn(first, " \t;,")] == ',' ? " \t;," : " \t;";
    file->wordCount = 0;
    for (char *word = strtok(file->text, between); word && file->wordCount < MAX_WORDS;
         word = strtok(NULL, between))
        file->words[file->wordCount++] = word;
}

// Goes on to the next line that has any words. False at the end of the file.
static inline bool nextLine(Lines *file)
{
    for (int letter = nextLetter(file); letter != EOF; letter = nextLetter(file)) {
        int length = 0;
        file->number++;
        for (; letter != EOF && letter != '\n' && letter != '\r'; letter = nextLetter(file)) {
            if (letter == 0) refuseLine(file, shortText("this is not text"));
            if (length < LONGEST_LINE)
                file->text[length++] =
                    (char)(isprint(letter) || letter == '\t' ? tolower(letter) : '?');
            else if (file->text[0] != '%')
                refuseLine(file, shortText("the limit is %d letters in a line", LONGEST_LINE));
        }
        int after = letter == '\r' ? nextLetter(file) : '\n';
        if (after != '\n') ungetc(after, file->stream);
        file->text[length] = '\0';
        splitWords(file);
        if (file->wordCount > 0) return true;
    }
    if (ferror(file->stream)) refuseLine(file, shortText("the rest cannot be read"));
    return false;
}
