// Pad a matrix's rows so that each starts on a sector.
//
// Row iy will start at float number iy * pitch, in memory from cudaMalloc. Return the smallest
// pitch, in floats, that holds nx of them and makes every row start on a 32-byte sector.
#include "common.h"

int pitchFor(int nx)
{
    return nx; // TODO: right only for some widths
}

#include "checks/31_alignedRows.h"
