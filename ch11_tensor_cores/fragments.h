// Step 1: each warp works out one fragment of C on the tensor cores, straight from global memory.
#pragma once

#include "inputs.h"

#include <mma.h>

// For a GPU without tensor cores the kernels are left empty, and the host does not launch them.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
#define HAS_TENSOR_CORES
namespace wmma = nvcuda::wmma;
typedef wmma::fragment<wmma::matrix_a, 16, 16, 16, Input, wmma::row_major> FragmentA;
typedef wmma::fragment<wmma::matrix_b, 16, 16, 16, Input, wmma::row_major> FragmentB;
typedef wmma::fragment<wmma::accumulator, 16, 16, 16, float> FragmentC;
#endif

enum { WARPS_ACROSS = 4 }; // a block's fragments lie side by side

static __global__ void matmulFragments(const Input *A, const Input *B, float *C, int nx, int ny,
                                       int nk)
{
#ifdef HAS_TENSOR_CORES
    unsigned across = (nx / FRAGMENT + WARPS_ACROSS - 1) / WARPS_ACROSS;
    int left = (blockIdx.x % across * WARPS_ACROSS + threadIdx.x / 32) * FRAGMENT;
    int top = blockIdx.x / across * FRAGMENT;
    if (left >= nx || top >= ny) return; // the whole warp does
    FragmentA a;
    FragmentB b;
    FragmentC sums;
    wmma::fill_fragment(sums, 0);
    for (int k = 0; k < nk; k += FRAGMENT) {
        wmma::load_matrix_sync(a, A + (size_t)top * nk + k, nk);
        wmma::load_matrix_sync(b, B + (size_t)k * nx + left, nx);
        wmma::mma_sync(sums, a, b, sums);
    }
    wmma::store_matrix_sync(C + (size_t)top * nx + left, sums, nx, wmma::mem_row_major);
#endif
}
