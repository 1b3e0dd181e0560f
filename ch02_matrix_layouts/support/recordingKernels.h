// The three layouts again, each writing down who came, where the lesson's kernel adds.
// tests/kernelCopies.cmake fails if their index arithmetic differs from the lessons'.
#pragma once

#include "../../common/common.h"
#include "../../maps/map.h"

// Cells reach as far as the grid does, so that idle threads have a place too.
__device__ inline void sign(MapCell *cells, int ix, int iy, MapMark mark)
{
    unsigned sm = 0;
#ifdef __CUDA_ARCH__
    asm("mov.u32 %0, %%smid;" : "=r"(sm));
#endif
    MapCell *cell = &cells[(size_t)iy * gridDim.x * blockDim.x + ix];
    cell->block = blockIdx.y * gridDim.x + blockIdx.x;
    cell->thread = threadIdx.y * blockDim.x + threadIdx.x;
    cell->sm = sm;
    cell->mark = mark;
}

__global__ void record2D(MapCell *cells, int nx, int ny)
{
    int ix = blockIdx.x * blockDim.x + threadIdx.x;
    int iy = blockIdx.y * blockDim.y + threadIdx.y;
    if (ix < nx && iy < ny) {
        sign(cells, ix, iy, MARK_OWNED);
    } else {
        sign(cells, ix, iy, MARK_IDLE);
    }
}

__global__ void record1D(MapCell *cells, int nx, int ny)
{
    int ix = blockIdx.x * blockDim.x + threadIdx.x;
    if (ix < nx) {
        for (int iy = 0; iy < ny; iy++) {
            sign(cells, ix, iy, MARK_OWNED);
        }
    } else {
        sign(cells, ix, 0, MARK_IDLE);
    }
}

__global__ void recordMix(MapCell *cells, int nx, int ny)
{
    int ix = blockIdx.x * blockDim.x + threadIdx.x;
    int iy = blockIdx.y;
    if (ix < nx && iy < ny) {
        sign(cells, ix, iy, MARK_OWNED);
    } else {
        sign(cells, ix, iy, MARK_IDLE);
    }
}
