// The product's matrices as the tensor cores want them: in 16 bits, and padded with zeros.
#pragma once

#include "../../common/lab/products.h"
#include "../inputs.h"

static inline int padded(int size) { return (size + FRAGMENT - 1) / FRAGMENT * FRAGMENT; }

static inline Input *newPaddedInput(const float *matrix, int columns, int rows)
{
    int64_t pitch = padded(columns), height = padded(rows);
    Input *input = (Input *)hostMalloc(sizeof(Input) * pitch * height);
    PARALLEL_FOR(sizeof(float) * pitch * height)
    for (int64_t y = 0; y < height; y++)
        for (int64_t x = 0; x < pitch; x++)
            input[y * pitch + x] =
                (Input)(y < rows && x < columns ? matrix[y * columns + x] : 0.0f);
    return input;
}

// The GPU, and the build of `kernel`, must both be for compute capability 7.0 or later.
static inline void requireTensorCores(const void *kernel, int device)
{
    cudaFuncAttributes build;
    CHECK(cudaFuncGetAttributes(&build, kernel));
    int capability = deviceCapability(device);
    if (ON_EMULATOR || build.ptxVersion >= 70) return;
    if (capability < 70)
        failWith(EXIT_NO_GPU,
                 "this GPU has no tensor cores. The emulator has: %s --cpu matmulTensor",
                 PRIMER_RUN);
    failWith(EXIT_NO_GPU, "this was built for GPUs without tensor cores. Give nvcc -arch=sm_%d.",
             capability);
}
