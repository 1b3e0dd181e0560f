// Merge two sorted lists of keys, each of which has a value.
//
// Write the kernel and its launch; all the arrays are on the device. A value goes wherever its key
// goes. Among equal keys, those of a come first, and each list keeps its order. A key may be any
// int, the largest too, and either list may be empty. No thread may touch more than 150 elements.
#include "common.h"

// TODO: a kernel

void mergePairs(int *keys, int *values,                           // [aCount + bCount]
                const int *aKeys, const int *aValues, int aCount, // the keys are in order
                const int *bKeys, const int *bValues, int bCount) // so are these
{
    // TODO: its launch
}

#include "checks/100_mergePairs.h"
