// Grey pictures in the PGM format: "P5" or "P2", the width, the height and the value of white, and
// then the pixels row by row, as bytes or as numbers. A # begins a comment.
#pragma once

#include "../../common/basics/inputFile.h"
#include "../../common/lab.h"
#include "../../maps/outputFile.h"

#include <ctype.h>

typedef struct {
    int nx, ny, white;
    float *pixels; // from 0 to white
} Picture;

typedef struct {
    FILE *stream;
    const char *path;
    bool isText, endsLinesWithCrLf;
    int last; // the character that ended the last number
} PgmFile;

PRIMER_NORETURN static inline void refusePgm(const PgmFile *file, const char *why)
{
    failWith(EXIT_BAD_OPTION, "--image '%s': %s", file->path, why);
}

// EOF at the end, and after an error.
static inline int nextByte(FILE *stream)
{
    return feof(stream) || ferror(stream) ? EOF : getc(stream);
}

// '5' or '2' for a PGM file, and else 0. An editor may have put a byte-order mark first.
static inline int readPgmKind(FILE *stream)
{
    int first = nextByte(stream);
    if (first == 0xEF && nextByte(stream) == 0xBB && nextByte(stream) == 0xBF)
        first = nextByte(stream);
    int second = nextByte(stream);
    return toupper(first) == 'P' && (second == '5' || second == '2') ? second : 0;
}

// A comment counts as the end of its line.
static inline int nextPgmCharacter(PgmFile *file)
{
    int c = nextByte(file->stream);
    if (c == '#')
        while (c != '\n' && c != '\r' && c != EOF) c = nextByte(file->stream);
    file->endsLinesWithCrLf |= file->last == '\r' && c == '\n';
    return file->last = c;
}

static inline int nextPgmInk(PgmFile *file)
{
    while (isspace(nextPgmCharacter(file))) {
    }
    return file->last;
}

static inline int readPgmNumber(PgmFile *file, const char *what, int least, int most)
{
    long long value = 0;
    if (nextPgmInk(file) == EOF) refusePgm(file, shortText("it is cut off before %s", what).text);
    for (; isdigit(file->last) && value <= most; nextPgmCharacter(file))
        value = 10 * value + (file->last - '0');
    if (value < least || value > most || !(isspace(file->last) || file->last == EOF))
        refusePgm(file,
                  shortText("%s should be a whole number from %d to %d", what, least, most).text);
    return (int)value;
}

// Reads up to the pixels, and makes sure that the file is long enough for them.
static inline PgmFile openPgm(const char *path, Picture *picture)
{
    PgmFile file = {NULL, path, false, false, 0};
    const char *why;
    double bytes;
    file.stream = openInput(path, &bytes, &why);
    if (!file.stream) refusePgm(&file, why);
    int kind = readPgmKind(file.stream);
    if (!kind || !(isspace(nextPgmCharacter(&file)) || file.last == EOF))
        refusePgm(&file, "it does not begin with P5 or P2, so it is not a grey PGM picture. An "
                         "image editor such as GIMP can export one, in its grayscale mode.");
    file.isText = kind == '2';
    picture->nx = readPgmNumber(&file, "the width", 1, LONGEST_MATRIX_SIDE);
    picture->ny = readPgmNumber(&file, "the height", 1, LONGEST_MATRIX_SIDE);
    picture->white = readPgmNumber(&file, "the value of white", 1, 65535);

    double pixels = (double)picture->nx * picture->ny;
    double needed = file.isText ? 2 * pixels - 1 : picture->white > 255 ? 2 * pixels : pixels;
    double left = bytes - (double)ftell(file.stream);
    // The bytes begin after one blank, unless that is half of a line's end.
    if (!file.isText && file.last == '\r' && (file.endsLinesWithCrLf || left == needed + 1)) {
        int next = nextByte(file.stream);
        if (next == '\n')
            left--;
        else
            ungetc(next, file.stream);
    }
    if (left < needed)
        refusePgm(&file, shortText("it is cut off: %d x %d pixels need more than its %.0f bytes",
                                   picture->nx, picture->ny, bytes)
                             .text);
    return file;
}

static inline int readPgmPixel(PgmFile *file, int white)
{
    if (file->isText) return readPgmNumber(file, "the next pixel", 0, white);
    int high = white > 255 ? nextByte(file->stream) : 0, low = nextByte(file->stream);
    if (low == EOF) refusePgm(file, "it could not be read to its end");
    if (256 * high + low > white) refusePgm(file, "a pixel is brighter than the value of white");
    return 256 * high + low;
}

// Closes the file.
static inline void readPgmPixels(PgmFile *file, Picture picture)
{
    for (size_t i = 0; i < (size_t)picture.nx * picture.ny; i++)
        picture.pixels[i] = (float)readPgmPixel(file, picture.white);
    if (nextPgmInk(file) != EOF)
        refusePgm(file, shortText("it goes on after the %d x %d pixels that its header promises",
                                  picture.nx, picture.ny)
                            .text);
    fclose(file->stream);
}

static inline void writePgm(const char *path, Picture picture)
{
    OutputFile file;
    openOutput(&file, path);
    fprintf(file.stream, "P5\n%d %d\n%d\n", picture.nx, picture.ny, picture.white);
    for (size_t i = 0; i < (size_t)picture.nx * picture.ny; i++) {
        // Other weights than ours can leave the range.
        int value = (int)lroundf(fminf(fmaxf(picture.pixels[i], 0), (float)picture.white));
        if (picture.white > 255) putc(value / 256, file.stream);
        putc(value % 256, file.stream);
    }
    closeOutput(&file);
}
