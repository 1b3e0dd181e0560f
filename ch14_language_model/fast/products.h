// Step 3: the norm before a product, and the gate or the addition after it, join its kernel.
#pragma once

#include "../plain.h"
#include "dependent.h"
#include "pieces.h"

// W x, where x may first be normed. In the first warp, lane r gets the block's row r.
template <int BITS, bool NORMS>
__device__ __forceinline__ float productOfRows(Matrix W, const float *x, const Weight *gain,
                                               float epsilon)
{
    // 1. The weights depend on no other kernel, so the first of them are asked for at once.
    const void *matrix = BITS == 16 ? (const void *)W.weights : W.bytes;
    int piecesInRow = W.cols / 8, piece = threadIdx.x;
    uint4 pieces[BLOCK_ROWS];
    letNextKernelStart();
    loadPieces<BITS>(pieces, matrix, W.rows, piecesInRow, min(piece, piecesInRow - 1));
    int row = min(blockIdx.x * BLOCK_ROWS + threadIdx.x % BLOCK_ROWS, W.rows - 1);
    float scale = BITS == 8 ? W.scales[row] : 1;
    waitForEarlierKernels();

    // 2. The products, and on the way the squares of x.
    float sums[BLOCK_ROWS] = {0}, squares = 0;
    while (piece < piecesInRow) {
        float inputs[8];
        loadInputs(inputs, &x[8 * piece]);
        if (NORMS) {
            uint4 gains = ((const uint4 *)gain)[piece];
            for (int i = 0; i < 8; i++) {
                squares += inputs[i] * inputs[i];
                inputs[i] *= weightIn<16>(gains, i);
            }
        }
        addProducts<BITS>(sums, pieces, inputs);
        piece += blockDim.x;
        if (piece < piecesInRow) loadPieces<BITS>(pieces, matrix, W.rows, piecesInRow, piece);
    }

    // 3. A lane that has no row to add up carries the squares.
    float total = totalOverWarp(sums);
    if (NORMS) squares = warpSum(squares);
    total = totalOverBlock(threadIdx.x % 32 < BLOCK_ROWS ? total : squares);
    if (threadIdx.x >= 32) return 0;

    // 4. The norm scales all the terms alike, so it can scale their sum instead.
    if (NORMS) {
        squares = __shfl_sync(0xFFFFFFFF, total, BLOCK_ROWS);
        scale *= rsqrtf(squares / W.cols + epsilon);
    }
    return total * scale;
}

// y = W norm(x). It is [W.rows], and x and the gain are [W.cols].
template <int BITS>
__global__ void __launch_bounds__(MAX_PRODUCT_THREADS, 4)
    normMatVec(float *y, Matrix W, const float *x, const Weight *gain, float epsilon)
{
    float total = productOfRows<BITS, true>(W, x, gain, epsilon);
    int row = blockIdx.x * BLOCK_ROWS + threadIdx.x;
    if (threadIdx.x < BLOCK_ROWS && row < W.rows) y[row] = total;
}

// The same, and then the gate. It gives [W.rows / 2] results, since a gate's row is next to its
// up's.
template <int BITS>
__global__ void __launch_bounds__(MAX_PRODUCT_THREADS, 4)
    normMatVecGate(float *gated, Matrix W, const float *x, const Weight *gain, float epsilon)
{
    float gate = productOfRows<BITS, true>(W, x, gain, epsilon);
    float up = __shfl_down_sync(0xFFFFFFFF, gate, 1);
    int row = blockIdx.x * BLOCK_ROWS + threadIdx.x;
    if (threadIdx.x < BLOCK_ROWS && row < W.rows && row % 2 == 0) gated[row / 2] = silu(gate) * up;
}

// sum = residual + W x. The sum may take the place of the residual.
template <int BITS>
__global__ void __launch_bounds__(MAX_PRODUCT_THREADS, 4)
    matVecAdd(float *sum, const float *residual, Matrix W, const float *x)
{
    float total = productOfRows<BITS, false>(W, x, NULL, 0);
    int row = blockIdx.x * BLOCK_ROWS + threadIdx.x;
    if (threadIdx.x < BLOCK_ROWS && row < W.rows) sum[row] = residual[row] + total;
}
