// Repair: this multiplies by T, and should multiply by its transpose.
//
// A has ny rows of nk halves, and T has nx rows of nk halves. Element (iy, ix) of C should be the
// sum of the products of row iy of A with row ix of T. All three sizes are multiples of 16, and a
// block is one warp. Move no data: a fragment can be loaded in either layout.
#include "common.h"

#include <mma.h>
using namespace nvcuda;

__global__ void timesTranspose(const half *A, const half *T, float *C, int nx, int nk)
{
    int left = blockIdx.x * 16, top = blockIdx.y * 16;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    wmma::fill_fragment(sums, 0);
    for (int k = 0; k < nk; k += 16) {
        wmma::load_matrix_sync(a, &A[top * nk + k], nk);
        wmma::load_matrix_sync(b, &T[k * nx + left], nx);
        wmma::mma_sync(sums, a, b, sums);
    }
    wmma::store_matrix_sync(&C[top * nx + left], sums, nx, wmma::mem_row_major);
}

#include "checks/71_otherLayout.h"
