// Step 7: each weight becomes a whole number from -127 to 127, which its row's scale turns back.
#pragma once

#include "../memory.h"
#include "../plain.h"

// A block takes one row.
__global__ void quantize(Matrix W)
{
    size_t first = (size_t)blockIdx.x * W.cols;
    float largest = 0;
    for (int col = threadIdx.x; col < W.cols; col += blockDim.x)
        largest = fmaxf(largest, fabsf((float)W.weights[first + col]));
    largest = blockMax(largest);
    float scale = largest > 0 ? largest / 127 : 1;
    for (int col = threadIdx.x; col < W.cols; col += blockDim.x)
        W.bytes[first + col] = ZERO_POINT + (int)rintf((float)W.weights[first + col] / scale);
    if (threadIdx.x == 0) W.scales[blockIdx.x] = scale;
}

// The gains and the embedding stay as they are.
static inline void quantizeModel(Model *model)
{
    for (int number = 0; number < countMatrices(model->config); number++) {
        Matrix *W = matrixOf(model, number);
        if (W->rows == 1 || W == &model->embedding) continue;
        W->bytes = (uint8_t *)onDevice((size_t)W->rows * W->cols);
        W->scales = newFloats(W->rows);
        quantize<<<W->rows, 32>>>(*W);
    }
    CHECK(cudaDeviceSynchronize());
}
