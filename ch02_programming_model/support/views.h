// What each thread of printIndex saw, and the host's check of it.
#pragma once

#include "../../common/lab.h"

typedef struct {
    uint3 thread, block;
    dim3 blockShape, gridShape;
} View;

static inline bool checkViews(const View *views, dim3 grid, dim3 block)
{
    size_t perBlock = dimsVolume(block);
    for (size_t i = 0; i < dimsVolume(grid) * perBlock; i++) {
        View view = views[i];
        if (!sameDims(view.thread, coordinatesOf(i % perBlock, block)) ||
            !sameDims(view.block, coordinatesOf(i / perBlock, grid)) ||
            !sameDims(view.blockShape, block) || !sameDims(view.gridShape, grid)) {
            printNote("thread %zu of the launch saw other values than the host expects", i);
            return false;
        }
    }
    return true;
}
