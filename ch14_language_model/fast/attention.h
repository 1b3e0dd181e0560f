// Step 3: rotate, append and attend in one kernel. A block takes one head. A thread has four of its
// numbers, so the threads form groups, which take the keys in turn.
#pragma once

#include "../plain.h"
#include "dependent.h"

#include <float.h>

// There is only one block for a head, so its threads keep as many loads in flight as they can.
enum { HEAD_THREADS = 512, KEYS_AT_ONCE = 9 };

// The numbers of a head from d on, after their rotation.
template <int HEAD_DIM>
__device__ __forceinline__ float4 rotatedFour(const float *head, const float2 *angles, int d)
{
    const int PAIRS = HEAD_DIM / 2;
    float own[4];
    for (int i = 0, first = d % PAIRS; i < 4; i++, first++) {
        float2 pair = turned(head[first], head[first + PAIRS], angles[first]);
        own[i] = d < PAIRS ? pair.x : pair.y;
    }
    return make_float4(own[0], own[1], own[2], own[3]);
}

// This thread's part of some keys, or of their values. From `end` on they are zeros.
template <int LANES>
__device__ __forceinline__ void loadKeys(float4 to[KEYS_AT_ONCE], const float4 *cache, int first,
                                         int end)
{
    for (int j = 0; j < KEYS_AT_ONCE; j++)
        to[j] = first + j < end ? cache[(first + j) * LANES] : make_float4(0, 0, 0, 0);
}

// What a group has made of its keys so far: lesson 14's online softmax.
typedef struct {
    float max, sum;
    float4 result;
} Mixture;

// Of these keys, the first `count` exist.
template <int HEAD_DIM, int KEYS>
__device__ __forceinline__ void mixIn(Mixture *own, float4 q, const float4 *k, const float4 *v,
                                      int count)
{
    float scores[KEYS], newMax = own->max;
    for (int j = 0; j < KEYS; j++) {
        float terms = q.x * k[j].x + q.y * k[j].y + q.z * k[j].z + q.w * k[j].w;
        float score = groupSum(terms, HEAD_DIM / 4) * rsqrtf(HEAD_DIM);
        scores[j] = j < count ? score : -INFINITY;
        newMax = fmaxf(newMax, scores[j]);
    }
    float shrink = __expf(own->max - newMax);
    float4 o = own->result;
    *own = {newMax, own->sum * shrink, {o.x * shrink, o.y * shrink, o.z * shrink, o.w * shrink}};
    for (int j = 0; j < KEYS; j++) {
        float p = __expf(scores[j] - newMax);
        o = own->result;
        own->result = {o.x + p * v[j].x, o.y + p * v[j].y, o.z + p * v[j].z, o.w + p * v[j].w};
        own->sum += p;
    }
}

template <int HEAD_DIM>
__global__ void __launch_bounds__(HEAD_THREADS)
    attendFused(float *mixed,               // [heads][HEAD_DIM]
                const float *qkv,           // [heads + 2 * kvHeads][HEAD_DIM]
                float *keys, float *values, // [kvHeads][context][HEAD_DIM]
                const float2 *angles,       // [context][HEAD_DIM / 2]
                const int *position, Config c)
{
    const int LANES = HEAD_DIM / 4, GROUPS = HEAD_THREADS / LANES;
    __shared__ float4 results[GROUPS][LANES];
    __shared__ float maxima[GROUPS], sums[GROUPS];
    int group = threadIdx.x / LANES, lane = threadIdx.x % LANES;
    int head = blockIdx.x, groupHeads = c.heads / c.kvHeads, kvHead = head / groupHeads;
    float4 *K = (float4 *)keys + (size_t)kvHead * c.context * LANES + lane;
    float4 *V = (float4 *)values + (size_t)kvHead * c.context * LANES + lane;

    // 1. The position and the earlier keys were written for earlier tokens, so they need no wait.
    letNextKernelStart();
    int earlier = *position;
    for (int key = group; key < earlier && lane % 8 == 0; key += GROUPS) {
        asm volatile("prefetch.global.L2 [%0];" ::"l"(&K[key * LANES]));
        asm volatile("prefetch.global.L2 [%0];" ::"l"(&V[key * LANES]));
    }
    float4 k[KEYS_AT_ONCE], v[KEYS_AT_ONCE];
    int first = group * KEYS_AT_ONCE;
    loadKeys<LANES>(k, K, first, earlier);
    loadKeys<LANES>(v, V, first, earlier);
    angles += (size_t)earlier * HEAD_DIM / 2;
    waitForEarlierKernels();

    // 2. This token's own key counts in the first group. One head of those that share it keeps it.
    float4 q = rotatedFour<HEAD_DIM>(&qkv[head * HEAD_DIM], angles, 4 * lane);
    float4 newK = rotatedFour<HEAD_DIM>(&qkv[(c.heads + kvHead) * HEAD_DIM], angles, 4 * lane);
    float4 newV = ((const float4 *)qkv)[(c.heads + c.kvHeads + kvHead) * LANES + lane];
    Mixture own = {-FLT_MAX, 0, {0, 0, 0, 0}};
    mixIn<HEAD_DIM, 1>(&own, q, &newK, &newV, group == 0);
    if (group == 0 && head % groupHeads == 0) K[earlier * LANES] = newK, V[earlier * LANES] = newV;

    // 3. The earlier keys. All the groups go round equally often, as the shuffles need whole warps.
    for (int round = 0; round < earlier; round += GROUPS * KEYS_AT_ONCE) {
        mixIn<HEAD_DIM, KEYS_AT_ONCE>(&own, q, k, v, earlier - first);
        first += GROUPS * KEYS_AT_ONCE;
        loadKeys<LANES>(k, K, first, earlier);
        loadKeys<LANES>(v, V, first, earlier);
    }

    // 4. A thread for each number merges the groups.
    results[group][lane] = own.result;
    if (lane == 0) maxima[group] = own.max, sums[group] = own.sum;
    __syncthreads();
    if (threadIdx.x >= HEAD_DIM) return;
    float rowMax = -FLT_MAX, rowSum = 0, result = 0;
    for (int g = 0; g < GROUPS; g++) rowMax = fmaxf(rowMax, maxima[g]);
    for (int g = 0; g < GROUPS; g++) {
        float shrink = __expf(maxima[g] - rowMax);
        rowSum += shrink * sums[g];
        result += shrink * ((const float *)results[g])[threadIdx.x];
    }
    mixed[head * HEAD_DIM + threadIdx.x] = result / rowSum;
}
