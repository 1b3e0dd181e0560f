// Find the row that each entry of a sparse matrix lies in.
#include "common.h"

__global__ void findRows(int *rowOf,           // [entries]
                         const int *rowStarts, // [rows + 1]
                         int rows, int entries)
{
    int e = blockIdx.x * blockDim.x + threadIdx.x, low = 0, high = rows - 1;
    if (e >= entries) return;
    while (low < high) {
        int middle = (low + high) / 2;
        if (rowStarts[middle + 1] <= e)
            low = middle + 1;
        else
            high = middle;
    }
    rowOf[e] = low;
}

#include "checks/97_rowOfEntry.h"
