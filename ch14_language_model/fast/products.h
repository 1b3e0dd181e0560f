// Step 3: the norm before a product, and the gate or the addition after it, join its kernel.
#pragma once

#include "../plain.h"
#include "dependent.h"
#include "pieces.h"

// W x, where x is first normed if there is a gain. In the first warp, lane r gets the block's row
// r.
template <int BITS>
__device__ __forceinline__ float productOfRows(Matrix W, const float *x, const Weight *gain,
                                               float epsilon)
{
    // 1. The weights depend on no other kernel, so the first of them are asked for at once.
    const int EACH = 128 / BITS;
    const void *matrix = BITS == 16 ? (const void *)W.weights : W.bytes;
    int piecesInRow = W.cols / EACH, piece = threadIdx.x;
    uint4 pieces[BLOCK_ROWS];
    letNextKernelStart();
    loadPieces(pieces, matrix, W.rows, piecesInRow, min(piece, piecesInRow - 1));
    int row = min(blockIdx.x * BLOCK_ROWS + threadIdx.x % BLOCK_ROWS, W.rows - 1);
    float scale = BITS == 8 ? W.scales[row] : 1;
    waitForEarlierKernels();

    // 2. The last of the sums is that of the squares.
    float sums[BLOCK_ROWS + 1] = {0};
    while (piece < piecesInRow) {
        float inputs[EACH];
        loadFloats<EACH>(inputs, &x[EACH * piece]);
        for (int first = 0; gain && first < EACH; first += 8) {
            uint4 gains = *(const uint4 *)&gain[EACH * piece + first];
            for (int i = first; i < first + 8; i++) {
                sums[BLOCK_ROWS] += inputs[i] * inputs[i];
                inputs[i] *= weightIn<16>(gains, i - first);
            }
        }
        addProducts<BITS>(sums, pieces, inputs);
        piece += blockDim.x;
        if (piece < piecesInRow) loadPieces(pieces, matrix, W.rows, piecesInRow, piece);
    }

    // 3. The norm scales all the terms alike, so it can scale their sum instead.
    float total = totalOverBlock<BLOCK_ROWS + 1>(sums);
    if (threadIdx.x >= 32) return 0;
    float squares = __shfl_sync(0xFFFFFFFF, total, BLOCK_ROWS);
    if (gain) scale *= rsqrtf(squares / W.cols + epsilon);
    return total * scale;
}

// y = W norm(x). It is [W.rows], and x and the gain are [W.cols].
template <int BITS>
__global__ void __launch_bounds__(MAX_PRODUCT_THREADS, 4)
    normMatVec(float *y, Matrix W, const float *x, const Weight *gain, float epsilon)
{
    float total = productOfRows<BITS>(W, x, gain, epsilon);
    int row = blockIdx.x * BLOCK_ROWS + threadIdx.x;
    if (threadIdx.x < BLOCK_ROWS && row < W.rows) y[row] = total;
}

// The same, and then the gate. It gives [W.rows / 2] results, since a gate's row is next to its
// up's.
template <int BITS>
__global__ void __launch_bounds__(MAX_PRODUCT_THREADS, 4)
    normMatVecGate(float *gated, Matrix W, const float *x, const Weight *gain, float epsilon)
{
    float gate = productOfRows<BITS>(W, x, gain, epsilon);
    float up = __shfl_down_sync(0xFFFFFFFF, gate, 1);
    int row = blockIdx.x * BLOCK_ROWS + threadIdx.x;
    if (threadIdx.x < BLOCK_ROWS && row < W.rows && row % 2 == 0) gated[row / 2] = silu(gate) * up;
}

// sum = residual + W x. The sum may take the place of the residual.
template <int BITS>
__global__ void __launch_bounds__(MAX_PRODUCT_THREADS, 4)
    matVecAdd(float *sum, const float *residual, Matrix W, const float *x)
{
    float total = productOfRows<BITS>(W, x, NULL, 0);
    int row = blockIdx.x * BLOCK_ROWS + threadIdx.x;
    if (threadIdx.x < BLOCK_ROWS && row < W.rows) sum[row] = residual[row] + total;
}
