// What sparseProduct and graphSearch have in common: the matrix, and the table.
#pragma once

#include "matrixMarket.h"

#define MATRIX_OPTIONS                                                                   \
    "option:   --data WHAT  a matrix of --n entries: even, stencil or skewed [skewed]\n" \
    "option:   --matrix FILE  your own, in Matrix Market's coordinate form\n"

static inline const char *nameOfData(const Options *options)
{
    const char *path = extraOption(options, "--matrix"), *data = extraOption(options, "--data");
    return path ? path : data ? data : "skewed";
}

static inline Csr chooseMatrix(Options *options)
{
    const char *path = extraOption(options, "--matrix");
    if (path && (options->nGiven || extraOption(options, "--data")))
        failWith(EXIT_BAD_OPTION, "--matrix goes with neither --n nor --data");
    if (!path) {
        *options = primerShrinkForEmulator(*options, 1 << 15);
        fitToMemory(options, 12, 12);
    }
    Csr A = path ? readMatrixMarket(path) : newMatrixOfKind(nameOfData(options), options->n);
    int longest = 0, empty = 0;
    for (int row = 0; row < A.rows; row++) {
        int length = A.rowStarts[row + 1] - A.rowStarts[row];
        longest = length > longest ? length : longest;
        empty += length == 0;
    }
    options->n = A.entries;
    say("%d x %d, with %d entries. The longest row has %d, and %d rows are empty.\n", A.rows,
        A.cols, A.entries, longest, empty);
    return A;
}

static inline void *copyToDevice(const void *h_data, size_t bytes)
{
    void *d_data;
    CHECK(cudaMalloc(&d_data, bytes));
    if (bytes) CHECK(cudaMemcpy(d_data, h_data, bytes, cudaMemcpyHostToDevice));
    return d_data;
}

// Returns `verified`.
static inline bool reportSparse(const Options *options, Csr A, const char *kernel, Timing timing,
                                size_t bytes, bool verified)
{
    static double firstMs;
    KernelSpeed speed = kernelSpeed(timing, bytes, verified);
    Record record = recordBegin(verified);
    recordText(&record, "kernel", kernel);
    recordCount(&record, "n", A.entries);
    recordCount(&record, "nx", A.cols);
    recordCount(&record, "ny", A.rows);
    recordSpeed(&record, speed);
    recordText(&record, "data", nameOfData(options));
    recordPrint(&record);
    const char *row = "%-16s %9s %7s %6s %9s  %s\n";
    if (!primerSession()->headerPrinted) {
        say(row, "step", "ms", "spread", "GB/s", "gain", "result");
        primerSession()->headerPrinted = true;
        firstMs = speed.ms;
    }
    say(row, kernel, figureText(speed.ms, 4, "").text, figureText(speed.spreadPercent, 1, "%").text,
        figureText(speed.gbps, 0, "").text, figureText(firstMs / speed.ms, 2, "x").text,
        verdictText(verified));
    return verified;
}
