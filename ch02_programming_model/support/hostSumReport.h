// What sumArraysOnHost prints, and its record.
#pragma once

#include "../../common/lab.h"

static inline void reportHostSum(const float *h_A, const float *h_B, const float *h_C, size_t n,
                                 bool verified)
{
    for (size_t i = 0; i < n && i < 3; i++)
        say("C[%zu] = %f + %f = %f\n", i, h_A[i], h_B[i], h_C[i]);
    say("sumArraysOnHost, %zu elements: %s\n", n, verdictText(verified));
    Record record = recordBegin(verified);
    recordCount(&record, "n", n);
    recordPrint(&record);
}
