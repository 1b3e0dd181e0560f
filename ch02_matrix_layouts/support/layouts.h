// The four layouts as a table.
#pragma once

#include "layoutKernels.h"

typedef struct {
    const char *name; // as --layout takes it
    const char *kernelName;
    void (*kernel)(const float *A, const float *B, float *C, int nx, int ny);
    dim3 (*gridFor)(dim3 block, int nx, int ny);
    int blockRank;
} Layout;

enum { LAYOUT_2D, LAYOUT_1D, LAYOUT_MIX, LAYOUT_TUNED, LAYOUT_COUNT };

static const Layout LAYOUTS[LAYOUT_COUNT] = {
    {"2d", "sumMatrixOnGPU2D", sumMatrixOnGPU2D, gridFor2D, 2},
    {"1d", "sumMatrixOnGPU1D", sumMatrixOnGPU1D, gridFor1D, 1},
    {"mix", "sumMatrixOnGPUMix", sumMatrixOnGPUMix, gridForMix, 1},
    {"tuned", "sumMatrixOnGPUTuned", sumMatrixOnGPUTuned, gridForTuned, 1},
};

// The index of the layout that --layout names, in any case, among the first `count`.
static inline int layoutOrFail(const char *text, int count)
{
    ShortText lower = shortText("%s", text);
    for (char *c = lower.text; *c; c++)
        if (*c >= 'A' && *c <= 'Z') *c += 'a' - 'A';
    for (int i = 0; i < count; i++)
        if (strcmp(lower.text, LAYOUTS[i].name) == 0) return i;
    failWith(EXIT_BAD_OPTION, "--layout '%s': expected %s", text,
             count == LAYOUT_COUNT ? "2d, 1d, mix or tuned" : "2d, 1d or mix");
}
