// Find the row that each entry of a sparse matrix lies in.
//
// Thread e takes entry e. Rows may be empty, so several may have the same start. No thread may look
// at more than 40 of the starts, and there can be thousands.
#include "common.h"

__global__ void findRows(int *rowOf,           // [entries]
                         const int *rowStarts, // [rows + 1]
                         int rows, int entries)
{
    // TODO
}

#include "checks/97_rowOfEntry.h"
