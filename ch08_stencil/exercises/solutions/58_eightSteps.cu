// Take eight steps of a stencil in one launch.
#include "common.h"

__global__ void eightSteps(const int *in, int *out, int n)
{
    enum { STEPS = 8, WIDTH = 256 + 2 * STEPS };
    __shared__ int tiles[2][WIDTH];
    int first = blockIdx.x * 256;
    for (int t = threadIdx.x; t < WIDTH; t += 256)
        tiles[0][t] = in[(first + t + STEPS * (n - 1)) % n];
    __syncthreads();

    // With each step, one more cell at either end of the tile is out of date.
    for (int step = 1; step <= STEPS; step++) {
        const int *before = tiles[(step - 1) % 2];
        for (int t = step + threadIdx.x; t < WIDTH - step; t += 256)
            tiles[step % 2][t] = before[t - 1] ^ (before[t] | before[t + 1]);
        __syncthreads();
    }
    int i = first + threadIdx.x;
    if (i < n) out[i] = tiles[STEPS % 2][STEPS + threadIdx.x];
}

#include "checks/58_eightSteps.h"
