// Memory is fetched in 32-byte sectors, once for all the threads of a warp that want the same one.
#pragma once

#include "map.h"

enum { SECTOR_BYTES = 32, FLOATS_IN_SECTOR = 8 };

// One load instruction of one warp.
typedef struct {
    int64_t elements[THREADS_IN_WARP];
    int count, sectors;
} WarpLoad;

// For the warp that has the cell (x, y). A thread of the 1D layout loads once for each row.
static inline WarpLoad warpLoadAt(const Map *map, int x, int y)
{
    WarpLoad load = {{0}, 0, 0};
    int width = (int)map->block.x, height = (int)map->block.y;
    if (width < 1 || height < 1) return load;
    int left = x - x % width, top = y - y % height;
    int first = ((y - top) * width + x - left) / THREADS_IN_WARP * THREADS_IN_WARP;
    for (int thread = first; thread < first + THREADS_IN_WARP && thread < width * height;
         thread++) {
        int cellX = left + thread % width, cellY = top + thread / width;
        if (cellAt(map, cellX, cellY).mark != MARK_OWNED) continue;
        // Indices rise with the thread, so a sector is new if it is not the last one.
        int64_t index = indexAt(map, cellX, cellY);
        load.sectors += load.count == 0 || index / FLOATS_IN_SECTOR !=
                                               load.elements[load.count - 1] / FLOATS_IN_SECTOR;
        load.elements[load.count++] = index;
    }
    return load;
}

typedef struct {
    uint64_t requests, sectors;
} LoadCounts;

// For the sum's two loads, of A and of B, as Nsight Compute counts them.
static inline LoadCounts countLoads(const Map *map)
{
    LoadCounts counts = {0, 0};
    int width = (int)map->block.x, height = (int)map->block.y;
    for (int top = 0; top < map->rows; top += height)
        for (int left = 0; left < map->columns; left += width)
            for (int thread = 0; thread < width * height; thread += THREADS_IN_WARP) {
                WarpLoad load = warpLoadAt(map, left + thread % width, top + thread / width);
                counts.requests += load.count > 0 ? 2 : 0;
                counts.sectors += 2 * (uint64_t)load.sectors;
            }
    return counts;
}

// Whether a sector starts at the left edge of (x, y). x may be one past the last column.
static inline bool sectorStartsAt(const Map *map, int x, int y)
{
    return x <= map->nx && y < map->ny && indexAt(map, x, y) % FLOATS_IN_SECTOR == 0;
}

typedef enum { FETCH_NONE, FETCH_WASTED, FETCH_USED } Fetch;

static inline Fetch fetchOf(const Map *map, const WarpLoad *load, int x, int y)
{
    Fetch fetch = FETCH_NONE;
    for (int i = 0; i < load->count && isElement(map, x, y); i++) {
        if (load->elements[i] == indexAt(map, x, y)) return FETCH_USED;
        if (load->elements[i] / FLOATS_IN_SECTOR == indexAt(map, x, y) / FLOATS_IN_SECTOR)
            fetch = FETCH_WASTED;
    }
    return fetch;
}

static inline ShortText warpLoadText(const WarpLoad *load)
{
    return shortText("This warp wants %d bytes of A, and fetches %d sector%s: %d bytes.",
                     load->count * (int)sizeof(float), load->sectors, load->sectors == 1 ? "" : "s",
                     load->sectors * SECTOR_BYTES);
}
