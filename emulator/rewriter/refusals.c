// Names what the emulator lacks, at the user's line, before the compiler can say something vaguer.
#include "refusals.h"

#include "errors.h"

void refuseFeature(const Tokens *tokens, int index, const char *name, const char *feature)
{
    refuse(tokens, index,
           newText("'%s': the CPU emulator does not support %s; this needs a GPU", name, feature));
}

static bool definesName(const Tokens *tokens, int index)
{
    return index > 0 && tokens->at[index - 1].isName &&
           (tokenIsAny(tokens, index - 1, "struct class using") ||
            (!tokenIsAny(tokens, index - 1, "return else do") &&
             tokenIsAny(tokens, index + 1, "( = ;")));
}

void refuseMissingFeatures(const Tokens *tokens)
{
    static const struct {
        const char *names, *feature;
    } missing[] = {
        {"__half __half2 __nv_bfloat16", "half precision"},
        {"cudaTextureObject_t cudaBindTexture cudaMallocArray cudaArray cudaArray_t tex1D "
         "tex1Dfetch tex2D tex3D "
         "cudaSurfaceObject_t cudaChannelFormatDesc",
         "textures"},
        {"cudaGraph_t cudaGraphExec_t cudaStreamBeginCapture", "graphs"},
        {"CUdevice CUcontext CUresult cuInit", "the driver API"},
    };
    for (size_t m = 0; m < sizeof missing / sizeof *missing; m++) {
        for (int i = 0; i < tokens->count; i++) {
            // The C++ library has variables named __half.
            if (tokens->at[i].origin != FROM_USER || !tokenIsAny(tokens, i, missing[m].names))
                continue;
            // A program that brings its own of that name needs nothing from the emulator.
            if (!definesName(tokens, i))
                refuseFeature(tokens, i, tokenText(tokens, i), missing[m].feature);
            break;
        }
    }
}
