// Find the token with the largest logit.
//
// There are `vocabulary` logits, which may be any number. All may be negative, and some may be
// -INFINITY. If several are the largest, *token gets the first of them. One block will do. Exercise
// 90 has the rules for the launch.
#include "common.h"

// TODO: a kernel

void launchArgmax(int *token, const float *logits, int vocabulary, cudaStream_t stream)
{
    // TODO: its launch, in the stream
}

#include "checks/96_likeliestToken.h"
