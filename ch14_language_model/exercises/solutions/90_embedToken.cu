// Copy a token's row of the embedding.
#include "common.h"

#include <cuda_bf16.h>

__global__ void copyRow(float2 *x, const __nv_bfloat162 *embedding, const int *token, int pairs)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < pairs) x[i] = __bfloat1622float2(embedding[(size_t)*token * pairs + i]);
}

void launchEmbed(float *x,                       // [width]
                 const __nv_bfloat16 *embedding, // [vocabulary][width]
                 const int *token, int width, cudaStream_t stream)
{
    int pairs = width / 2;
    copyRow<<<(pairs + 127) / 128, 128, 0, stream>>>((float2 *)x, (const __nv_bfloat162 *)embedding,
                                                     token, pairs);
}

#include "checks/90_embedToken.h"
