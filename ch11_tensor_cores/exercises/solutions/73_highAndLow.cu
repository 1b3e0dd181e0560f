// Get an exact product of floats from tensor cores that take only halves.
#include "common.h"

#include <mma.h>
using namespace nvcuda;

__global__ void multiplyExactly(const float *A, const half *B, float *C)
{
    __shared__ __align__(32) half parts[2][256];
    for (int i = threadIdx.x; i < 256; i += 32) {
        float whole = A[blockIdx.x * 256 + i];
        parts[0][i] = __float2half(whole);
        parts[1][i] = __float2half(whole - __half2float(parts[0][i]));
    }
    __syncwarp();

    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    wmma::fill_fragment(sums, 0);
    wmma::load_matrix_sync(b, B, 16);
    for (int part = 0; part < 2; part++) {
        wmma::load_matrix_sync(a, parts[part], 16);
        wmma::mma_sync(sums, a, b, sums);
    }
    wmma::store_matrix_sync(&C[blockIdx.x * 256], sums, 16, wmma::mem_row_major);
}

#include "checks/73_highAndLow.h"
