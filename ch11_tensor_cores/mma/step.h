// How the last two steps of matmulMma are launched. Lesson 16 uses the last.
#pragma once

#include "../launch.h"
#include "stages.h"

// Three stages if a block can have so much shared memory, and otherwise two.
template <int BAND_ROWS> static inline TensorStep mmaStep(int device)
{
    int room = deviceAttribute(cudaDevAttrMaxSharedMemoryPerBlockOptin, device),
        bytes = sizeof(Tiles);
    ProductStep shape = {BAND_ROWS == 1 ? "matmulStages" : "matmulMma", dim3(THREADS), BM, BN};
    if (3 * bytes <= room) return {matmulMma<3, BAND_ROWS>, shape, 3 * bytes};
    return {matmulMma<2, BAND_ROWS>, shape, 2 * bytes};
}
