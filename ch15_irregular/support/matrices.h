// Square sparse matrices of three kinds, with just so many entries. Their values are small whole
// numbers, so every sum is exact.
#pragma once

#include "../../common/lab.h"
#include "../sparse/csr.h"

enum { USUAL_ROW = 16 }; // the entries of a row, on average

// With the vectors that the labs add, on either side.
static inline double bytesOfCsr(double rows, double cols, double entries)
{
    return 8 * entries + 16 * rows + 4 * cols;
}

static inline Csr newCsr(int rows, int cols, int entries)
{
    requireRoom(bytesOfCsr(rows, cols, entries));
    Csr A = {rows,
             cols,
             entries,
             (int *)hostMalloc((rows + (size_t)1) * sizeof(int)),
             (int *)hostMalloc((size_t)entries * sizeof(int)),
             (float *)hostMalloc((size_t)entries * sizeof(float))};
    return A;
}

static inline void freeCsr(Csr A)
{
    free(A.rowStarts);
    free(A.columns);
    free(A.values);
}

// A row's entries are spread over its whole length, at random, and in order.
static inline void scatterEntries(Csr A)
{
    uint64_t stream = primerNextRandomStream();
    bool isSmall = primerWantsSmallData();
    PARALLEL_FOR(8 * (size_t)A.entries)
    for (int row = 0; row < A.rows; row++) {
        int first = A.rowStarts[row], length = A.rowStarts[row + 1] - first;
        for (int i = 0; i < length; i++) {
            uint64_t bits = primerScrambleBits(stream + first + i);
            A.columns[first + i] = (int)(((uint64_t)i * A.cols + (bits >> 32) % A.cols) / length);
            A.values[first + i] =
                (float)(1 + (bits >> 8 & 0xFFFF) % 3) * (bits & 1 || isSmall ? 1.0f : -1.0f);
        }
    }
}

// Like a network's links: the row of rank k gets a share of 1 / k^0.9, and the ranks are shuffled.
// A third of the rows are empty, and row 0 is the longest.
static inline double skewedShare(int row, int rows)
{
    if (row % 3 == 2) return 0;
    return pow(1 + (double)((uint64_t)row * 2654435761u % rows), -0.9);
}

static inline Csr newScatteredMatrix(int entries, bool isSkewed)
{
    int rows = (int)blocksFor(entries, USUAL_ROW);
    Csr A = newCsr(rows, rows, entries);
    double all = 0, before = 0;
    for (int row = 0; row < rows; row++) all += isSkewed ? skewedShare(row, rows) : 1;
    for (int row = 0; row < rows; row++) {
        A.rowStarts[row] = (int)fmin(round(before / all * entries), entries);
        before += isSkewed ? skewedShare(row, rows) : 1;
    }
    A.rowStarts[rows] = entries;
    scatterEntries(A);
    return A;
}

// Lesson 10's stencil of five points on a square, as a matrix. It stops when it has enough entries.
static inline Csr newStencilMatrix(int entries)
{
    int side = 1;
    while (5LL * side * side - 4 * side < entries) side++;
    Csr A = newCsr(side * side, side * side, entries);
    int e = 0;
    for (int row = 0; row < A.rows; row++) {
        int ix = row % side, iy = row / side;
        const int columns[] = {row - side, row - 1, row, row + 1, row + side};
        const bool exists[] = {iy > 0, ix > 0, true, ix < side - 1, iy < side - 1};
        A.rowStarts[row] = e;
        for (int i = 0; i < 5 && e < entries; i++) {
            if (!exists[i]) continue;
            A.columns[e] = columns[i];
            A.values[e++] = i == 2 ? 4 : -1;
        }
    }
    A.rowStarts[A.rows] = entries;
    return A;
}

static inline Csr newMatrixOfKind(const char *data, size_t entries)
{
    if (entries > MAX_SPARSE_SIZE)
        failWith(EXIT_BAD_OPTION, "--n %zu: the limit is %d", entries, MAX_SPARSE_SIZE);
    if (strcmp(data, "stencil") == 0) return newStencilMatrix((int)entries);
    if (strcmp(data, "even") != 0 && strcmp(data, "skewed") != 0)
        failWith(EXIT_BAD_OPTION, "--data '%s': expected even, stencil or skewed", data);
    return newScatteredMatrix((int)entries, strcmp(data, "skewed") == 0);
}
