// The two products of attention by wgmma. A warpgroup has 64 queries. Each function starts one
// group of products, and does not wait for it.
#pragma once

#include "../onFragments.h"
#include "channels.h"

#include "../../ch11_tensor_cores/hopper/wgmma.h"

#ifdef HAS_SM_80
// S = Q K^T. The rows of both tiles run along the sum, which the last two zeros say.
template <int HEAD_DIM>
__device__ __forceinline__ void startScores(float *sums, const Boxes<HEAD_DIM> *Q,
                                            const Boxes<HEAD_DIM> *K)
{
    static_assert(TILE_TOKENS == 128, "the instruction names its shape");
    uint64_t q = describeTile(Q->boxes[0][threadIdx.x / 128 * 64], 16), k = describeTile(K, 16);
    beginProducts();
#pragma unroll
    for (int d = 0; d < HEAD_DIM; d += 16) {
        unsigned offset = (d / BOX * sizeof Q->boxes[0] + d % BOX * sizeof(Input)) / 16;
        asm volatile("{ .reg .pred p; setp.ne.b32 p, %66, 0;\n"
                     "wgmma.mma_async.sync.aligned.m64n128k16.f32." INPUT_IN_PTX "." INPUT_IN_PTX
                     " {" PLACES_64 "}, %64, %65, p, 1, 1, 0, 0; }"
                     : SUMS_64(0)
                     : "l"(q + offset), "l"(k + offset), "r"(d));
    }
    commitProducts();
}

// Here A comes from four registers of each thread, which lie as they do for mma.sync.
#define WGMMA_FROM_REGISTERS(N, COUNT, OPERANDS)                                                 \
    asm volatile("{ .reg .pred p; setp.ne.b32 p, 1, 0;\n"                                        \
                 "wgmma.mma_async.sync.aligned.m64n" #N "k16.f32." INPUT_IN_PTX "." INPUT_IN_PTX \
                 " {" PLACES_##COUNT "}, " OPERANDS ", p, 1, 1, 1; }"                            \
                 : SUMS_##COUNT(0)                                                               \
                 : "r"(p[0]), "r"(p[1]), "r"(p[2]), "r"(p[3]), "l"(v))

// O += P V.
template <int HEAD_DIM>
__device__ __forceinline__ void startValues(float *sums, const unsigned *weights,
                                            const Boxes<HEAD_DIM> *V)
{
    uint64_t v = describeTile(V, sizeof V->boxes[0]);
    beginProducts();
#pragma unroll
    for (int key = 0; key < TILE_TOKENS; key += 16) {
        const unsigned *p = &weights[key / 4];
        if (HEAD_DIM == 64) WGMMA_FROM_REGISTERS(64, 32, "{%32, %33, %34, %35}, %36");
        if (HEAD_DIM == 128) WGMMA_FROM_REGISTERS(128, 64, "{%64, %65, %66, %67}, %68");
        v += 16 * sizeof V->boxes[0][0] / 16; // 16 rows down, in units of 16 bytes
    }
    commitProducts();
}
#endif
