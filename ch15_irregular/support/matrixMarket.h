// Reads a sparse matrix in the coordinate form of Matrix Market, which most collections use.
#pragma once

#include "lines.h"
#include "matrices.h"

#include <float.h>

typedef struct {
    bool isPattern; // the entries have no values, and stand for ones
    int mirror;     // each entry off the diagonal stands for a second one, times this; or 0
    int rows, cols, listed;
} MarketHeader;

typedef struct {
    int row, col;
    float value;
    int line; // in the file; below 0 for a mirror image
} MarketEntry;

static inline bool nextDataLine(Lines *file)
{
    while (nextLine(file))
        if (file->words[0][0] != '%') return true;
    return false;
}

static inline bool isWord(const Lines *file, int i, const char *word)
{
    return strcmp(file->words[i], word) == 0;
}

static inline int wholeWord(const Lines *file, int i, const char *what, int least, int most)
{
    char *end;
    long long value = strtoll(file->words[i], &end, 10);
    if (*end || value < least || value > most)
        refuseLine(file, shortText("%s should be from %d to %d, and is '%.20s'", what, least, most,
                                   file->words[i]));
    return (int)value;
}

static inline float valueWord(const Lines *file)
{
    char *end;
    double value = strtod(file->words[2], &end);
    if (*end == 'd' && end > file->words[2]) { // as Fortran writes an exponent
        ShortText copy = shortText("%.*se%s", (int)(end - file->words[2]), file->words[2], end + 1);
        char *rest;
        value = strtod(copy.text, &rest);
        if (!*rest) end += strlen(end);
    }
    if (*end) refuseLine(file, shortText("'%.20s' is not a number such as -1.5e3", file->words[2]));
    if (!(fabs(value) <= FLT_MAX))
        refuseLine(file, shortText("a float cannot hold %.20s", file->words[2]));
    return (float)value;
}

static inline MarketHeader readMarketHeader(Lines *file)
{
    if (!nextLine(file) || file->wordCount != 5 ||
        strcmp(file->words[0] + strspn(file->words[0], "%"), "matrixmarket") != 0)
        refuseLine(
            file,
            shortText("it should begin like %%%%MatrixMarket matrix coordinate real general"));
    if (!isWord(file, 1, "matrix") || !isWord(file, 2, "coordinate"))
        refuseLine(file, shortText("it has '%.12s %.12s', and only 'matrix coordinate' is read",
                                   file->words[1], file->words[2]));
    MarketHeader header = {};
    header.isPattern = isWord(file, 3, "pattern");
    if (!header.isPattern && !isWord(file, 3, "real") && !isWord(file, 3, "integer"))
        refuseLine(file, shortText("'%.20s': expected real, integer or pattern", file->words[3]));
    header.mirror = isWord(file, 4, "symmetric") - isWord(file, 4, "skew-symmetric");
    if (!header.mirror && !isWord(file, 4, "general"))
        refuseLine(file, shortText("'%.20s': expected general, symmetric or skew-symmetric",
                                   file->words[4]));

    if (!nextDataLine(file) || file->wordCount != 3)
        refuseLine(file, shortText("expected the rows, the columns and the number of entries"));
    header.rows = wholeWord(file, 0, "the rows", 1, MAX_SPARSE_SIZE);
    header.cols = wholeWord(file, 1, "the columns", 1, MAX_SPARSE_SIZE);
    header.listed = wholeWord(file, 2, "the entries", 0, MAX_SPARSE_SIZE / (header.mirror ? 2 : 1));
    if (header.mirror && header.rows != header.cols)
        refuseLine(file, shortText("a symmetric matrix must be square"));
    if (4.0 * header.listed > file->bytes)
        refuseLine(file, shortText("the file's %.0f bytes cannot hold %d entries. Is it cut off?",
                                   file->bytes, header.listed));
    return header;
}

// Returns their number, with the mirror images.
static inline int readMarketEntries(Lines *file, MarketHeader header, MarketEntry *entries)
{
    int count = 0;
    for (int listed = 0; listed < header.listed; listed++) {
        if (!nextDataLine(file))
            refuseLine(file,
                       shortText("it ends after %d of its %d entries", listed, header.listed));
        if (file->wordCount != (header.isPattern ? 2 : 3))
            refuseLine(file,
                       shortText("expected a row%s",
                                 header.isPattern ? " and a column" : ", a column and a value"));
        int row = wholeWord(file, 0, "the row", 1, header.rows) - 1,
            col = wholeWord(file, 1, "the column", 1, header.cols) - 1;
        float value = header.isPattern ? 1 : valueWord(file);
        int line = (int)fmin((double)file->number, INT32_MAX);
        if (header.mirror < 0 && row == col && value != 0)
            refuseLine(file, shortText("a skew-symmetric matrix has only zeros on its diagonal"));
        entries[count++] = {row, col, value, line};
        if (header.mirror && row != col)
            entries[count++] = {col, row, (float)header.mirror * value, -line};
    }
    if (nextDataLine(file))
        refuseLine(file, shortText("it goes on after its %d entries", header.listed));
    return count;
}

static inline int compareEntries(const void *left, const void *right)
{
    const MarketEntry *a = (const MarketEntry *)left, *b = (const MarketEntry *)right;
    if (a->row != b->row) return a->row - b->row;
    return a->col != b->col ? a->col - b->col : (a->line > b->line) - (a->line < b->line);
}

// Entries that are listed for one place add up.
static inline Csr readMatrixMarket(const char *path)
{
    Lines file;
    openLines(&file, path);
    MarketHeader header = readMarketHeader(&file);
    size_t most = (size_t)header.listed * (header.mirror ? 2 : 1);
    double ofCsr = bytesOfCsr(header.rows, header.cols, (double)most);
    primerRequireRoom(primerRoomNow(), ofCsr + 2.0 * (double)(most * sizeof(MarketEntry)), ofCsr);
    MarketEntry *entries = (MarketEntry *)hostMalloc(most * sizeof *entries);
    int count = readMarketEntries(&file, header, entries);
    fclose(file.stream);
    qsort(entries, count, sizeof *entries, compareEntries);

    Csr A = newCsr(header.rows, header.cols, count);
    for (int row = 0, e = 0; row <= A.rows; row++)
        for (A.rowStarts[row] = e; e < count && entries[e].row == row; e++) {
            A.columns[e] = entries[e].col;
            A.values[e] = entries[e].value;
            if (e == A.rowStarts[row] || A.columns[e - 1] != A.columns[e] ||
                (entries[e - 1].line < 0) == (entries[e].line < 0))
                continue;
            file.number = entries[e].line;
            refuseLine(
                &file,
                shortText("line %d has this entry's mirror image. List only one, or say 'general'",
                          -entries[e - 1].line));
        }
    free(entries);
    return A;
}
