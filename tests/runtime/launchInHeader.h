// A kernel and its launch that are not in the .cu file itself.
#pragma once

static __global__ void putThousand(int *out) { *out = 1000; }

static inline void launchFromHeader(int *d_out) { putThousand<<<1, 1>>>(d_out); }
