// The way from a thread to its element, with the numbers filled in.
#pragma once

#include "map.h"

typedef struct {
    ShortText line[4];
    int count;
} Working;

static inline ShortText coordinatesText(size_t position, Dims shape)
{
    Dims at = coordinatesOf(position, shape);
    if (dimsRank(shape) == 3) return shortText("(%u, %u, %u)", at.x, at.y, at.z);
    return dimsRank(shape) == 2 ? shortText("(%u, %u)", at.x, at.y) : shortText("%u", at.x);
}

// The example is the block of the element that is explained, unless that lies in the first row.
static inline ShortText blockNumberText(const Map *map)
{
    size_t number = cellAt(map, map->atX, map->atY).block;
    if (number < map->grid.x) number = dimsVolume(map->grid) - 1;
    Dims at = coordinatesOf(number, map->grid);
    return shortText(
        "Block (%u, %u) is number blockIdx.y * gridDim.x + blockIdx.x = %u * %u + %u = %zu.", at.x,
        at.y, at.y, map->grid.x, at.x, number);
}

static inline Working workingAt(const Map *map, int x, int y)
{
    Working working = {{{""}}, 1};
    MapCell cell = cellAt(map, x, y);
    Dims block = coordinatesOf(cell.block, map->grid),
         thread = coordinatesOf(cell.thread, map->block);
    ShortText who =
        cell.mark == MARK_NONE
            ? shortText("no thread")
            : shortText("thread %s of block %s, in warp %d",
                        coordinatesText(cell.thread, map->block).text,
                        coordinatesText(cell.block, map->grid).text, cell.thread / THREADS_IN_WARP);
    if (map->rule == RULE_UNKNOWN) {
        working.line[0] = shortText("%s[%lld]: %s", map->name.text,
                                    (long long)indexAt(map, x, y) / map->parts, who.text);
        return working;
    }
    working.line[0] = shortText("(ix, iy) = (%d, %d): %s", x, y, who.text);
    if (cell.mark == MARK_NONE) return working;
    working.count = 4;
    working.line[1] = shortText("ix  = blockIdx.x * blockDim.x + threadIdx.x = %u * %u + %u = %d",
                                block.x, map->block.x, thread.x, x);
    working.line[2] =
        map->rule == RULE_2D
            ? shortText("iy  = blockIdx.y * blockDim.y + threadIdx.y = %u * %u + %u = %d", block.y,
                        map->block.y, thread.y, y)
        : map->rule == RULE_MIX ? shortText("iy  = blockIdx.y = %d", y)
                                : shortText("iy  = the loop's counter = %d", y);
    working.line[3] = isElement(map, x, y)
                          ? shortText("idx = iy * nx + ix = %d * %d + %d = %lld", y, map->nx, x,
                                      (long long)indexAt(map, x, y))
                          : shortText("That is outside %d x %d, so the guard stops this thread.",
                                      map->nx, map->ny);
    return working;
}

static inline ShortText launchText(const Map *map)
{
    if (map->inShared) return shortText("first block of %s", dimsText(map->block).text);
    return shortText("grid %s, block %s", dimsText(map->grid).text, dimsText(map->block).text);
}
