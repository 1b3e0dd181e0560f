// Work out the loss of a classifier, and read its scores only once.
//
// Row iy of `scores` has nx scores, of which number labels[iy] belongs to the right answer.
// losses[iy] should be minus the logarithm of that element of the row's softmax. Scores lie between
// -300 and 300, so that element itself may be too small for a float. A block is one warp, and there
// is a block for each row. The loads must be coalesced, and rows may have any length.
#include "common.h"

__global__ void crossEntropy(const float *scores, const int *labels, float *losses, int nx)
{
    // TODO
}

#include "checks/77_crossEntropy.h"
