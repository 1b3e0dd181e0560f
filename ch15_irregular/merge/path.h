// Merges two sorted arrays, a and b. Where two keys are equal, a's goes first.
#pragma once

#include <limits.h>

enum { MERGE_THREADS = 256 };

// Step 1: a thread takes one key, and counts the other array's keys that go before it.
__global__ void mergeByRank(const unsigned *a, unsigned aCount, const unsigned *b, unsigned bCount,
                            unsigned *out)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= aCount + bCount) return;
    bool isOfA = i < aCount;
    unsigned own = isOfA ? i : i - aCount, key = isOfA ? a[own] : b[own];
    unsigned low = 0, high = isOfA ? bCount : aCount;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (isOfA ? b[middle] < key : a[middle] <= key)
            low = middle + 1;
        else
            high = middle;
    }
    out[own + low] = key;
}

// How many of the first `outputs` keys of the merged array come from a.
__device__ inline unsigned mergePath(const unsigned *a, unsigned aCount, const unsigned *b,
                                     unsigned bCount, unsigned outputs)
{
    unsigned low = outputs > bCount ? outputs - bCount : 0, high = min(outputs, aCount);
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (a[middle] <= b[outputs - 1 - middle])
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// An odd number, so that the threads' shares start in different banks.
enum { MERGED_EACH = 31 };

// A thread's share: the merged keys from number `first` on. Past its end, an array seems to go on
// with the largest key that there is.
__device__ __forceinline__ void mergeShare(unsigned own[MERGED_EACH], const unsigned *a,
                                           unsigned aCount, const unsigned *b, unsigned bCount,
                                           unsigned first)
{
    unsigned i = mergePath(a, aCount, b, bCount, first), j = first - i;
    unsigned nextA = i < aCount ? a[i] : UINT_MAX, nextB = j < bCount ? b[j] : UINT_MAX;
#pragma unroll
    for (int k = 0; k < MERGED_EACH; k++) {
        // With an if and an else here, a warp would nearly always have to run both.
        bool takesA = nextA <= nextB;
        own[k] = min(nextA, nextB);
        i += takesA, j += !takesA;
        unsigned at = takesA ? i : j, end = takesA ? aCount : bCount;
        unsigned next = at < end ? (takesA ? a : b)[at] : UINT_MAX;
        nextA = takesA ? next : nextA;
        nextB = takesA ? nextB : next;
    }
}

// Step 2: a thread takes an equal share of the result, and searches only once.
__global__ void __launch_bounds__(MERGE_THREADS)
    mergeByPath(const unsigned *a, unsigned aCount, const unsigned *b, unsigned bCount,
                unsigned *out)
{
    size_t first = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) * MERGED_EACH;
    if (first >= aCount + bCount) return;
    unsigned own[MERGED_EACH];
    mergeShare(own, a, aCount, b, bCount, first);
    for (int k = 0; k < MERGED_EACH; k++)
        if (first + k < aCount + bCount) out[first + k] = own[k];
}
