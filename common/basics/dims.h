// The shape of a grid or a block, and the limits that every supported GPU puts on it.
#pragma once

#include "text.h"

#ifdef PRIMER_HAS_CUDA
typedef dim3 Dims;
#else
typedef struct {
    unsigned x, y, z;
} Dims;
#endif

enum {
    LIMIT_BLOCK_THREADS = 1024,
    LIMIT_BLOCK_Z = 64,
    LIMIT_GRID_X = 2147483647,
    LIMIT_GRID_YZ = 65535,
    THREADS_IN_WARP = 32,
};

static inline Dims makeDims(unsigned x, unsigned y, unsigned z)
{
    Dims dims = {x, y, z};
    return dims;
}

static inline size_t dimsVolume(Dims dims) { return (size_t)dims.x * dims.y * dims.z; }

static inline int dimsRank(Dims dims) { return dims.z != 1 ? 3 : dims.y != 1 ? 2 : 1; }

static inline bool sameDims(Dims a, Dims b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

// The (x, y, z) of the item at a position, where x counts fastest.
static inline Dims coordinatesOf(size_t position, Dims shape)
{
    return makeDims((unsigned)(position % shape.x), (unsigned)(position / shape.x % shape.y),
                    (unsigned)(position / shape.x / shape.y));
}

static inline ShortText dimsText(Dims dims)
{
    if (dimsRank(dims) == 3) return shortText("%ux%ux%u", dims.x, dims.y, dims.z);
    return dimsRank(dims) == 2 ? shortText("%ux%u", dims.x, dims.y) : shortText("%u", dims.x);
}

// The blocks that cover n elements: n / threads, rounded up. A count too large for a dim3 comes
// back as the largest one, so that it is refused and does not wrap round to a small grid.
static inline unsigned blocksFor(size_t n, size_t threads)
{
    size_t blocks = (n + threads - 1) / threads;
    return blocks > UINT32_MAX ? UINT32_MAX : (unsigned)blocks;
}

// The limit that a block breaks, or "" if it breaks none.
static inline ShortText blockProblem(Dims block)
{
    double threads = (double)block.x * block.y * block.z;
    if (threads < 1 || threads > LIMIT_BLOCK_THREADS)
        return shortText("%.0f threads, but a block holds 1 to %d", threads, LIMIT_BLOCK_THREADS);
    if (block.z > LIMIT_BLOCK_Z)
        return shortText("block.z is %u, but the limit is %d", block.z, LIMIT_BLOCK_Z);
    return shortText("%s", "");
}

static inline ShortText gridProblem(Dims grid)
{
    const unsigned sizes[] = {grid.x, grid.y, grid.z};
    for (int axis = 0; axis < 3; axis++) {
        unsigned limit = axis == 0 ? LIMIT_GRID_X : LIMIT_GRID_YZ;
        if (sizes[axis] < 1 || sizes[axis] > limit)
            return shortText("grid.%c is %u%s, but the limit is 1 to %u", 'x' + axis, sizes[axis],
                             sizes[axis] == UINT32_MAX ? " or more" : "", limit);
    }
    return shortText("%s", "");
}
