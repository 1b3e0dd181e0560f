// A sparse matrix as compressed sparse rows. Row r has the entries from rowStarts[r] to before
// rowStarts[r + 1].
#pragma once

// Rows and entries together must be counted by an int.
enum { MAX_SPARSE_SIZE = 1000000000 };

typedef struct {
    int rows, cols, entries;
    int *rowStarts; // [rows + 1]
    int *columns;   // [entries]
    float *values;  // [entries]
} Csr;
