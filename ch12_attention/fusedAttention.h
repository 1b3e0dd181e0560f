// Attention in one kernel. A block takes 32 queries past all the keys, a tile at a time, so the
// scores never leave its SM.
#pragma once

#include "rowReductions.h"

// WIDE is both the keys in a tile and the most numbers in a token.
enum { QUERIES = 32, WIDE = 128, CHUNK = 16, OF_WARP = 8, OF_LANE = WIDE / 32 };
enum { ATTENTION_THREADS = QUERIES / OF_WARP * 32, FETCHES = CHUNK * WIDE / ATTENTION_THREADS };

// Adds this warp's rows `a`, times a piece of B, to `sums`. A lane's columns lie 32 apart, and it
// works out the first `count` of them.
__device__ __forceinline__ void addProduct(float sums[OF_WARP][OF_LANE], const float (*a)[WIDE],
                                           const float *B, size_t pitch, int rows, int columns,
                                           int count)
{
    __shared__ float chunk[CHUNK][WIDE];
    int x = threadIdx.x % WIDE, y = threadIdx.x / WIDE * FETCHES, lane = threadIdx.x % 32;
    float fetched[FETCHES];
    for (int f = 0; f < FETCHES; f++)
        fetched[f] = y + f < rows && x < columns ? B[(y + f) * pitch + x] : 0;
    for (int first = 0; first < rows; first += CHUNK) {
        __syncthreads(); // all have used the last chunk
        for (int f = 0; f < FETCHES; f++) chunk[y + f][x] = fetched[f];
        __syncthreads();
        for (int f = 0, k = first + CHUNK + y; f < FETCHES; f++, k++)
            fetched[f] = k < rows && x < columns ? B[k * pitch + x] : 0;
#pragma unroll
        for (int k = 0; k < CHUNK; k++)
            for (int j = 0; j < OF_WARP; j++)
                for (int i = 0; i < count; i++)
                    sums[j][i] += a[j][first + k] * chunk[k][32 * i + lane];
    }
}

// Q, V and out have a row for each token. The keys are the columns of K.
static __global__ void __launch_bounds__(ATTENTION_THREADS, 2)
    attentionFused(const float *Q, const float *K, const float *V, float *out, int nx, int ny)
{
    // 1. Each warp has queries of its own, and keeps their maxima, sums and results in registers.
    __shared__ __align__(16) float queries[QUERIES][WIDE], weights[QUERIES][WIDE];
    int lane = threadIdx.x % 32, mine = threadIdx.x / 32 * OF_WARP,
        top = blockIdx.x * QUERIES + mine;
    float largest[OF_WARP], sum[OF_WARP] = {0}, results[OF_WARP][OF_LANE] = {{0}};
    for (int j = 0; j < OF_WARP; j++) {
        largest[j] = -INFINITY;
        for (int ix = lane; ix < WIDE; ix += 32)
            queries[mine + j][ix] = top + j < ny && ix < nx ? Q[(size_t)(top + j) * nx + ix] : 0;
    }

    for (int first = 0; first < ny; first += WIDE) {
        // 2. The scores of this tile's keys.
        int keys = min(WIDE, ny - first);
        float scores[OF_WARP][OF_LANE] = {{0}};
        addProduct(scores, &queries[mine], K + first, ny, nx, keys, OF_LANE);

        // 3. The online softmax. A new maximum shrinks all that was added up before it.
#pragma unroll
        for (int j = 0; j < OF_WARP; j++) {
            float now = largest[j];
            for (int i = 0; i < OF_LANE; i++) {
                if (32 * i + lane >= keys) scores[j][i] = -INFINITY;
                now = fmaxf(now, scores[j][i]);
            }
            now = warpMax(now);
            float shrink = expf(largest[j] - now);
            largest[j] = now;
            sum[j] *= shrink;
            for (int i = 0; i < OF_LANE; i++) {
                results[j][i] *= shrink;
                sum[j] += weights[mine + j][32 * i + lane] = expf(scores[j][i] - now);
            }
        }

        // 4. Add this tile's values, each times its weight. Short tokens need half of the columns.
        const float *values = V + (size_t)first * nx;
        if (nx <= WIDE / 2)
            addProduct(results, &weights[mine], values, nx, keys, nx, OF_LANE / 2);
        else
            addProduct(results, &weights[mine], values, nx, keys, nx, OF_LANE);
    }

    // 5. Only now is the sum known by which all the weights should have been divided.
#pragma unroll
    for (int j = 0; j < OF_WARP; j++) {
        float scale = 1 / warpSum(sum[j]);
        for (int i = 0, ix = lane; i < OF_LANE; i++, ix += 32)
            if (top + j < ny && ix < nx) out[(size_t)(top + j) * nx + ix] = results[j][i] * scale;
    }
}
