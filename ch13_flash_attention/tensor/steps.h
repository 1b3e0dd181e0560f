// The steps of attentionTensor, and their launch.
#pragma once

#include "../../common/lab.h"
#include "inRegisters.h"
#include "skipping.h"
#include "throughShared.h"

enum { TENSOR_STEPS = 4 };

// Returns the step's name.
template <int HEAD_DIM>
static const char *launchTensorStep(int step, Problem problem, cudaStream_t stream)
{
    const int KEYS = TILE_KEYS;
    const struct {
        const char *name;
        void (*kernel)(Problem);
        int bytes;
    } steps[TENSOR_STEPS] = {
        {"attentionProducts", attentionProducts<HEAD_DIM>, sizeof(WithScores<HEAD_DIM>)},
        {"attentionFragments", attentionFragments<HEAD_DIM>,
         sizeof(Workspace<KEYS, HEAD_DIM, false>)},
        {"attentionPipelined", attentionPipelined<HEAD_DIM>,
         sizeof(Workspace<KEYS, HEAD_DIM, true>)},
        {"attentionTensor", attentionTensor<HEAD_DIM>, sizeof(Workspace<KEYS, HEAD_DIM, true>)},
    };
    int bytes = steps[step].bytes;
    CHECK(cudaFuncSetAttribute(steps[step].kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               bytes));
    dim3 block(TENSOR_THREADS), grid(blocksFor(problem.tokens, BLOCK_QUERIES), problem.heads);
    steps[step].kernel<<<grid, block, bytes, stream>>>(problem);
    CHECK(cudaGetLastError());
    return steps[step].name;
}
