// Who touches which element, drawn from what the kernel really did.
// recordingKernels.h has the kernels, and threadMapViews.h the ways to show their record.
//
// Try:    threadMap --nx 13 --ny 7 --block 4x3 --at 6,4
//         threadMap --nx 32 --ny 32 --block 1x32 --block 32x8 --sectors
// Notice: a warp that lies along a row fetches 4 sectors. Down a column it fetches 32.
#include "../common/common.h"
#include "support/recordingKernels.h"
#include "support/threadMapViews.h"

// The host goes the other way: from a place to the thread that should have come to it.
static MapCell expectedCell(const Map *map, int x, int y)
{
    dim3 block = map->block;
    unsigned blockRow = map->rule == RULE_1D ? 0 : y / block.y;
    MapCell cell = {blockRow * map->grid.x + x / block.x,
                    (uint16_t)(y % block.y * block.x + x % block.x), 0, MARK_OWNED};
    if (x >= map->nx || y >= map->ny) cell.mark = MARK_IDLE;
    MapCell nobody = {0, 0, 0, MARK_NONE};
    return map->rule == RULE_1D && x >= map->nx && y > 0 ? nobody : cell;
}

static bool checkRecord(const Map *map)
{
    for (int y = 0; y < map->rows; y++)
        for (int x = 0; x < map->columns; x++) {
            MapCell seen = cellAt(map, x, y), expected = expectedCell(map, x, y);
            if (seen.mark == expected.mark && seen.block == expected.block &&
                seen.thread == expected.thread)
                continue;
            printNote("(%d, %d) belongs to thread %d of block %u, but the record differs", x, y,
                      expected.thread, expected.block);
            return false;
        }
    return true;
}

// Fills the cells of a map whose layout and sizes are set. The caller frees them.
static bool recordMap(Map *map)
{
    // 1. A cell for each place that the grid covers.
    requireRoom((double)map->columns * map->rows * sizeof(MapCell));
    size_t bytes = (size_t)map->columns * map->rows * sizeof(MapCell);
    MapCell *d_cells;
    map->cells = (MapCell *)hostMalloc(bytes);
    CHECK(cudaMalloc(&d_cells, bytes));
    CHECK(cudaMemset(d_cells, 0, bytes));

    // 2. Launch the layout, with the grid that its lesson gives it.
    if (map->rule == RULE_2D) record2D<<<map->grid, map->block>>>(d_cells, map->nx, map->ny);
    if (map->rule == RULE_1D) record1D<<<map->grid, map->block>>>(d_cells, map->nx, map->ny);
    if (map->rule == RULE_MIX) recordMix<<<map->grid, map->block>>>(d_cells, map->nx, map->ny);
    CHECK(cudaGetLastError());

    // 3. Copy back, release and compare.
    CHECK(cudaMemcpy(map->cells, d_cells, bytes, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_cells));
    return checkRecord(map);
}

static const Usage usage = {
    "threadMap",
    "Draws which thread handles each element of a matrix.",
    "--nx 12 --ny 9 --block 3x3 --device 0",
    "--nx 13 --ny 7 --block 4x3 --at 6,4 --svg map.svg",
    BLOCKS_2D,
    MAP_OPTIONS,
};

int main(int argc, char **argv)
{
    Options options = parseOptions(argc, argv, &usage);
    MapRequest request = readMapRequest(&options, recordMap);
    useDevice(&options);
    return exitStatus(extraOption(&options, "--interactive") ? exploreMaps(request)
                                                             : showMaps(request, &options));
}
