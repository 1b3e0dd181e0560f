// Multiply a matrix by a vector, with loads that coalesce.
#include "common.h"

#include <cuda_bf16.h>

__global__ void rowByWarp(float *y, const __nv_bfloat162 *W, const float2 *x, int rows, int pairs)
{
    int row = blockIdx.x * 4 + threadIdx.x / 32, lane = threadIdx.x % 32;
    if (row >= rows) return;
    float sum = 0;
    for (int i = lane; i < pairs; i += 32) {
        float2 weights = __bfloat1622float2(W[(size_t)row * pairs + i]), inputs = x[i];
        sum += weights.x * inputs.x + weights.y * inputs.y;
    }
    for (int stride = 16; stride > 0; stride /= 2) sum += __shfl_down_sync(0xFFFFFFFF, sum, stride);
    if (lane == 0) y[row] = sum;
}

void launchMatVec(float *y,               // [rows]
                  const __nv_bfloat16 *W, // [rows][cols]
                  const float *x,         // [cols]
                  int rows, int cols, cudaStream_t stream)
{
    rowByWarp<<<(rows + 3) / 4, 128, 0, stream>>>(y, (const __nv_bfloat162 *)W, (const float2 *)x,
                                                  rows, cols / 2);
}

#include "checks/92_matVec.h"
