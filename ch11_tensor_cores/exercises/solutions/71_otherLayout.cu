// Repair: this multiplies by T, and should multiply by its transpose.
#include "common.h"

#include <mma.h>
using namespace nvcuda;

__global__ void timesTranspose(const half *A, const half *T, float *C, int nx, int nk)
{
    int left = blockIdx.x * 16, top = blockIdx.y * 16;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    wmma::fill_fragment(sums, 0);
    for (int k = 0; k < nk; k += 16) {
        wmma::load_matrix_sync(a, &A[top * nk + k], nk);
        wmma::load_matrix_sync(b, &T[left * nk + k], nk);
        wmma::mma_sync(sums, a, b, sums);
    }
    wmma::store_matrix_sync(&C[top * nx + left], sums, nx, wmma::mem_row_major);
}

#include "checks/71_otherLayout.h"
