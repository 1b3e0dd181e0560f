// Names what the emulator lacks, at the user's line, before the compiler can say something vaguer.
#include "refusals.h"

#include "errors.h"
#include "launches.h"

static void refuseFeature(const Tokens *tokens, int index, const char *name, const char *feature)
{
    refuse(tokens, index,
           newText("'%s': the CPU emulator does not support %s; this needs a GPU", name, feature));
}

void refuseMissingFeatures(const Tokens *tokens)
{
    static const struct {
        const char *names, *feature;
    } missing[] = {
        {"__half __half2 __nv_bfloat16", "half precision"},
        {"cudaTextureObject_t cudaBindTexture cudaMallocArray tex1Dfetch tex2D", "textures"},
        {"cudaGraph_t cudaGraphExec_t cudaStreamBeginCapture", "graphs"},
        {"cudaLaunchCooperativeKernel", "barriers across a whole grid"},
        {"CUdevice CUcontext CUresult cuInit", "the driver API"},
    };
    for (int i = 0; i < tokens->count; i++) {
        const char *text = tokens->at[i].text;
        if (text[0] != '_' && text[0] != 'c' && text[0] != 'C' && text[0] != 't') continue;
        // The C++ library has variables named __half.
        bool usedAsType = tokens->at[i + 1].isName || tokenIs(tokens, i + 1, "*");
        if (tokenIs(tokens, i, "__half") && !usedAsType) continue;
        for (size_t m = 0; m < sizeof missing / sizeof *missing; m++) {
            if (tokenIsAny(tokens, i, missing[m].names))
                refuseFeature(tokens, i, tokenText(tokens, i), missing[m].feature);
        }
    }
}

void refuseInDeviceCode(const Tokens *tokens, int index)
{
    bool called = tokenIs(tokens, index + 1, "(") && !tokenIsAny(tokens, index - 1, ". ->");
    if (opensLaunch(tokens, index))
        refuseFeature(tokens, index, "<<<", "launches from a kernel");
    else if (tokenIsAny(tokens, index, "asm __asm__ __asm"))
        refuseFeature(tokens, index, "asm", "inline PTX");
    else if (tokenIs(tokens, index, "new") || (called && tokenIsAny(tokens, index, "malloc free")))
        refuseFeature(tokens, index, tokenText(tokens, index), "allocation in a kernel");
    else if (tokenIsAny(tokens, index, "cout cerr") ||
             (called && tokenIsAny(tokens, index,
                                   "rand puts fprintf exit cudaMalloc cudaFree cudaMemcpy "
                                   "cudaMemset cudaDeviceSynchronize")))
        refuse(
            tokens, index,
            newText("'%s' is for the host; device code cannot use it", tokenText(tokens, index)));
}
