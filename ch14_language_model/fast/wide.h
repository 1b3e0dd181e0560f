// Step 2: a product of matrix and vector at the speed of the memory. The columns must be a multiple
// of 8.
#pragma once

#include "pieces.h"

__global__ void __launch_bounds__(MAX_PRODUCT_THREADS, 4)
    matVecWide(float *y,        // [rows]
               const Weight *W, // [rows][cols]
               const float *x,  // [cols]
               int rows, int cols)
{
    float sums[BLOCK_ROWS] = {0};
    for (int piece = threadIdx.x; piece < cols / 8; piece += blockDim.x) {
        uint4 pieces[BLOCK_ROWS];
        float inputs[8];
        loadPieces<16>(pieces, W, rows, cols / 8, piece);
        loadInputs(inputs, &x[8 * piece]);
        addProducts<16>(sums, pieces, inputs);
    }
    float total = totalOverBlock(totalOverWarp(sums));
    int row = blockIdx.x * BLOCK_ROWS + threadIdx.x;
    if (threadIdx.x < BLOCK_ROWS && row < rows) y[row] = total;
}

static void launchMatVecWide(float *y, const Weight *W, const float *x, int rows, int cols,
                             cudaStream_t stream)
{
    dim3 block(threadsForPieces(cols)), grid(blocksFor(rows, BLOCK_ROWS));
    matVecWide<<<grid, block, 0, stream>>>(y, W, x, rows, cols);
}
