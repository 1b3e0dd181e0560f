// Write a layer of a neural network: a product on the tensor cores, a bias, and a cut at 0.
#include "common.h"

#include <mma.h>
using namespace nvcuda;

__global__ void layer(const half *A, const half *B, const float *bias, float *C, int nx, int nk)
{
    __shared__ __align__(32) float piece[16][16];
    int left = blockIdx.x * 16, top = blockIdx.y * 16;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    wmma::fill_fragment(sums, 0);
    for (int k = 0; k < nk; k += 16) {
        wmma::load_matrix_sync(a, &A[top * nk + k], nk);
        wmma::load_matrix_sync(b, &B[k * nx + left], nx);
        wmma::mma_sync(sums, a, b, sums);
    }
    wmma::store_matrix_sync(piece[0], sums, 16, wmma::mem_row_major);
    __syncwarp();
    for (int y = threadIdx.x / 16, x = threadIdx.x % 16; y < 16; y += 2)
        C[(top + y) * nx + left + x] = fmaxf(piece[y][x] + bias[left + x], 0);
}

#include "checks/72_wholeLayer.h"
