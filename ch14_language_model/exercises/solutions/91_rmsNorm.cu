// Norm a vector by its root mean square, and read it only once.
#include "common.h"

#include <cuda_bf16.h>

enum { THREADS = 512, EACH = 32 };

__global__ void __launch_bounds__(THREADS)
    normOnce(float *normed, const float *x, const __nv_bfloat16 *gain, int width, float epsilon)
{
    __shared__ float ofWarp[THREADS / 32];
    float held[EACH], squares = 0, all = 0;
    for (int k = 0, i = threadIdx.x; k < EACH; k++, i += THREADS) {
        held[k] = i < width ? x[i] : 0;
        squares += held[k] * held[k];
    }
    for (int bit = 16; bit > 0; bit /= 2) squares += __shfl_xor_sync(0xFFFFFFFF, squares, bit);
    if (threadIdx.x % 32 == 0) ofWarp[threadIdx.x / 32] = squares;
    __syncthreads();
    for (int warp = 0; warp < THREADS / 32; warp++) all += ofWarp[warp];
    float scale = rsqrtf(all / width + epsilon);
    for (int k = 0, i = threadIdx.x; k < EACH; k++, i += THREADS)
        if (i < width) normed[i] = held[k] * scale * (float)gain[i];
}

void launchRmsNorm(float *normed, const float *x, const __nv_bfloat16 *gain, // all [width]
                   int width, float epsilon, cudaStream_t stream)
{
    normOnce<<<1, THREADS, 0, stream>>>(normed, x, gain, width, epsilon);
}

#include "checks/91_rmsNorm.h"
