// What the two blur labs share: the weights, the rule for the edges, and the host's answer.
#pragma once

#include "../common/lab.h"

enum { RADIUS = 2, SIDE = 2 * RADIUS + 1 };

// A bell shape whose 25 weights add up to 1, so that the picture keeps its brightness.
static inline void makeWeights(float weights[SIDE][SIDE])
{
    const float bell[SIDE] = {1, 4, 6, 4, 1};
    for (int j = 0; j < SIDE; j++)
        for (int i = 0; i < SIDE; i++) weights[j][i] = bell[j] * bell[i] / 256;
}

// Past an edge of the picture, the pixel at that edge is repeated.
__host__ __device__ inline int clampIndex(int i, int n) { return i < 0 ? 0 : i >= n ? n - 1 : i; }

// One result, for a picture whose rows start `pitch` floats apart.
__host__ __device__ inline float blurPixel(const float *in, size_t pitch, int nx, int ny, int ix,
                                           int iy, const float weights[SIDE][SIDE])
{
    float sum = 0;
    for (int j = 0; j < SIDE; j++) {
        const float *row = in + clampIndex(iy + j - RADIUS, ny) * pitch;
        for (int i = 0; i < SIDE; i++) sum += weights[j][i] * row[clampIndex(ix + i - RADIUS, nx)];
    }
    return sum;
}

// The reference shares no code with the kernels, so that a mistake above cannot hide.
static inline void blurOnHost(const float *in, float *out, int nx, int ny,
                              const float weights[SIDE][SIDE])
{
    PARALLEL_FOR((size_t)nx * ny * sizeof *in)
    for (int64_t iy = 0; iy < ny; iy++) {
        float *sums = out + iy * nx;
        memset(sums, 0, nx * sizeof *sums);
        for (int dy = -RADIUS; dy <= RADIUS; dy++)
            for (int dx = -RADIUS; dx <= RADIUS; dx++) {
                const float *row = in + (iy + dy < 0 ? 0 : iy + dy < ny ? iy + dy : ny - 1) * nx;
                float weight = weights[RADIUS + dy][RADIUS + dx];
                int ix = 0;
                for (; ix < nx && ix + dx < 0; ix++) sums[ix] += weight * row[0];
                for (int end = dx > 0 ? nx - dx : nx; ix < end; ix++)
                    sums[ix] += weight * row[ix + dx];
                for (; ix < nx; ix++) sums[ix] += weight * row[nx - 1];
            }
    }
}

// A GPU fuses each product with its sum, and the host may not.
static inline bool checkBlur(const float *hostRef, const float *gpuRef, size_t n)
{
    return checkClose(hostRef, gpuRef, n, 1e-6, 1e-5);
}
