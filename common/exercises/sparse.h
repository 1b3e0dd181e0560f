// A sparse matrix for the checks, with empty rows, short ones and a long one.
#pragma once

#include "../exercise.h"

typedef struct {
    int rows, cols, entries;
    int *rowStarts, *columns, *d_rowStarts, *d_columns;
} Pattern;

// A row has `usual` entries on average. The first and the last of three or more are empty.
static inline Pattern newPattern(int rows, int cols, int usual)
{
    Pattern p = {rows, cols, 0, (int *)hostMalloc((rows + 1) * sizeof(int)), NULL, NULL, NULL};
    uint64_t stream = nextRandomStream();
    for (int row = 0; row < rows; row++) {
        bool isEmpty = rows > 2 && (row % 9 == 0 || row % 18 == 1 || row == rows - 1);
        p.rowStarts[row] = p.entries;
        p.entries += isEmpty ? 0 : row == 4 ? 5 * usual : 1 + randomBelow(stream, row, 2 * usual);
    }
    p.rowStarts[rows] = p.entries;
    p.columns = (int *)hostMalloc(p.entries * sizeof(int));
    for (int e = 0; e < p.entries; e++) p.columns[e] = (int)(primerScrambleBits(stream + e) % cols);
    p.d_rowStarts = (int *)fencedCopy(p.rowStarts, (rows + 1) * sizeof(int));
    p.d_columns = (int *)fencedCopy(p.columns, p.entries * sizeof(int));
    return p;
}

// False after an overrun.
static inline bool releasePattern(Pattern p)
{
    free(p.rowStarts);
    free(p.columns);
    return fencedRelease(p.d_rowStarts, NULL, (p.rows + 1) * sizeof(int)) &&
           fencedRelease(p.d_columns, NULL, p.entries * sizeof(int));
}
