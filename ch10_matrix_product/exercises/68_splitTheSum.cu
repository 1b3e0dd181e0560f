// Multiply two matrices whose product is tiny, and whose sums are very long.
//
// A has ny rows and nk columns, and B has nk rows and nx columns. nx and ny are at most 8, while nk
// may be many thousands. A thread for each element of C would leave nearly all of a GPU idle, so
// cut the sums into parts too. Write the kernel and the launch. No thread may read more than 400
// elements. C starts out holding rubbish. The numbers are whole, so the order of the additions does
// not matter.
#include "common.h"

void multiplyLong(const float *d_A, const float *d_B, float *d_C, int nx, int ny, int nk)
{
    // TODO
}

#include "checks/68_splitTheSum.h"
