// Merge two sorted lists of keys, each of which has a value.
#include "common.h"

enum { EACH = 8 };

__global__ void mergeShares(int *keys, int *values, const int *aKeys, const int *aValues,
                            int aCount, const int *bKeys, const int *bValues, int bCount)
{
    int first = (blockIdx.x * blockDim.x + threadIdx.x) * EACH,
        end = min(first + EACH, aCount + bCount);
    if (first >= end) return;
    int i = max(first - bCount, 0), high = min(first, aCount);
    while (i < high) {
        int middle = (i + high) / 2;
        if (aKeys[middle] <= bKeys[first - 1 - middle])
            i = middle + 1;
        else
            high = middle;
    }
    for (int k = first, j = first - i; k < end; k++) {
        bool isOfA = j == bCount || (i < aCount && aKeys[i] <= bKeys[j]);
        keys[k] = isOfA ? aKeys[i] : bKeys[j];
        values[k] = isOfA ? aValues[i++] : bValues[j++];
    }
}

void mergePairs(int *keys, int *values,                           // [aCount + bCount]
                const int *aKeys, const int *aValues, int aCount, // the keys are in order
                const int *bKeys, const int *bValues, int bCount) // so are these
{
    mergeShares<<<(aCount + bCount) / (128 * EACH) + 1, 128>>>(keys, values, aKeys, aValues, aCount,
                                                               bKeys, bValues, bCount);
}

#include "checks/100_mergePairs.h"
