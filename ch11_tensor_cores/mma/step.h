// How the last step of matmulMma is launched. Lesson 16 uses it too.
#pragma once

#include "../launch.h"
#include "stages.h"

// Three stages if a block can have so much shared memory, and otherwise two.
static inline TensorStep mmaStep(int device)
{
    int room = deviceAttribute(cudaDevAttrMaxSharedMemoryPerBlockOptin, device),
        bytes = sizeof(Tiles);
    ProductStep shape = {"matmulMma", dim3(THREADS), BM, BN};
    if (3 * bytes <= room) return {matmulMma<3>, shape, 3 * bytes};
    return {matmulMma<2>, shape, 2 * bytes};
}
