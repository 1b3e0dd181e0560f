// The kernels of the four sumMatrix lessons, for programs that run them side by side.
// tests/kernelCopies.cmake fails if one of them differs from its lesson's.
#pragma once

#include "../../common/lab.h"

__global__ void sumMatrixOnGPU2D(const float *A, const float *B, float *C, int nx, int ny)
{
    int ix = blockIdx.x * blockDim.x + threadIdx.x;
    int iy = blockIdx.y * blockDim.y + threadIdx.y;
    if (ix < nx && iy < ny) {
        size_t idx = (size_t)iy * nx + ix; // iy whole rows, then ix more
        C[idx] = A[idx] + B[idx];
    }
}

static inline dim3 gridFor2D(dim3 block, int nx, int ny)
{
    return dim3((nx + block.x - 1) / block.x, (ny + block.y - 1) / block.y);
}

__global__ void sumMatrixOnGPU1D(const float *A, const float *B, float *C, int nx, int ny)
{
    int ix = blockIdx.x * blockDim.x + threadIdx.x;
    if (ix < nx) {
        for (int iy = 0; iy < ny; iy++) {
            size_t idx = (size_t)iy * nx + ix;
            C[idx] = A[idx] + B[idx];
        }
    }
}

static inline dim3 gridFor1D(dim3 block, int nx, int ny)
{
    (void)ny; // the loop covers the rows
    return dim3((nx + block.x - 1) / block.x);
}

__global__ void sumMatrixOnGPUMix(const float *A, const float *B, float *C, int nx, int ny)
{
    int ix = blockIdx.x * blockDim.x + threadIdx.x;
    int iy = blockIdx.y;
    if (ix < nx && iy < ny) {
        size_t idx = (size_t)iy * nx + ix;
        C[idx] = A[idx] + B[idx];
    }
}

static inline dim3 gridForMix(dim3 block, int nx, int ny)
{
    return dim3((nx + block.x - 1) / block.x, ny); // grid.y stops at 65535, and so does ny
}

__global__ void sumMatrixOnGPUTuned(const float *A, const float *B, float *C, int nx, int ny)
{
    size_t n = (size_t)nx * ny;
    size_t idx = 4 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
    if (idx + 4 <= n) {
        float4 a = *(const float4 *)&A[idx], b = *(const float4 *)&B[idx];
        *(float4 *)&C[idx] = make_float4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
    } else {
        for (; idx < n; idx++) C[idx] = A[idx] + B[idx]; // the last one to three
    }
}

static inline dim3 gridForTuned(dim3 block, int nx, int ny)
{
    return dim3(blocksFor((size_t)nx * ny, 4 * (size_t)block.x));
}
