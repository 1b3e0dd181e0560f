// What threadMap has been asked to draw.
#pragma once

#include "../../maps/map.h"
#include "../../maps/outputFile.h"
#include "layouts.h"

typedef struct {
    int layout, nx, ny, atX, atY;
    dim3 block;
    MapStyle style;
    bool (*record)(Map *map);
} MapRequest;

// The 1D layouts take as many threads as a 2D block has, in one row.
static inline dim3 blockOf(const MapRequest *request)
{
    return request->layout == LAYOUT_2D ? request->block
                                        : dim3((unsigned)dimsVolume(request->block));
}

static inline dim3 gridOf(const MapRequest *request)
{
    return LAYOUTS[request->layout].gridFor(blockOf(request), request->nx, request->ny);
}

// A map that lacks only its cells.
static inline Map blankMap(const MapRequest *request)
{
    static_assert((int)LAYOUT_1D == RULE_1D && (int)LAYOUT_MIX == RULE_MIX,
                  "a layout's index is its rule");
    const char *const names[] = {"2D", "1D", "Mixed"};
    dim3 block = blockOf(request), grid = gridOf(request);
    requireLaunch(grid, block);
    Map map = {shortText("%s layout, %d x %d", names[request->layout], request->nx, request->ny),
               {"A"},
               (MapRule)request->layout,
               grid,
               block,
               request->nx,
               request->ny,
               (size_t)request->nx * request->ny,
               (int)(grid.x * block.x),
               request->layout == LAYOUT_2D ? (int)(grid.y * block.y) : request->ny,
               0,
               NULL,
               request->atX,
               request->atY,
               1,
               (int)sizeof(float),
               0,
               false,
               {""}};
    // An idle thread's place in one layout may not exist in another.
    if (map.atX >= map.columns) map.atX = map.columns - 1;
    if (map.atY >= map.rows) map.atY = map.rows - 1;
    return map;
}

static inline void readPosition(MapRequest *request, const char *text)
{
    Dims at;
    bool pair = strpbrk(text, ",xX*\xC3\xEF") != NULL; // parseDims would take a lone number too
    if (!pair || !parseDims(text, &at) || at.z != 1)
        failWith(EXIT_BAD_OPTION, "--at '%s': expected a column and a row, such as 3,2", text);
    Map map = blankMap(request);
    if (at.x >= (unsigned)map.columns || at.y >= (unsigned)map.rows)
        failWith(EXIT_BAD_OPTION,
                 "--at %s: the limit is 0,0 to %d,%d, the last place that the grid covers", text,
                 map.columns - 1, map.rows - 1);
    request->atX = (int)at.x;
    request->atY = (int)at.y;
    request->style.showsAt = true;
}

static inline MapRequest readMapRequest(const Options *options, bool (*record)(Map *map))
{
    const char *layout = extraOption(options, "--layout"), *by = extraOption(options, "--by");
    MapRequest request = {layout ? layoutOrFail(layout, LAYOUT_TUNED) : LAYOUT_2D,
                          options->nx,
                          options->ny,
                          0,
                          0,
                          options->block[0],
                          {by ? colouringOrFail(by, BY_SM) : BY_BLOCK,
                           extraOption(options, "--sectors") != NULL, false},
                          record};
    for (int b = 0; b < options->blockCount && options->blockGiven; b++)
        if (dimsRank(options->block[b]) > LAYOUTS[request.layout].blockRank)
            failWith(EXIT_BAD_OPTION, "--block %s: layout %s takes one dimension, such as 32",
                     dimsText(options->block[b]).text, layout);
    if (request.style.by == BY_SM && ON_EMULATOR)
        failWith(EXIT_BAD_OPTION, "--by sm needs a GPU; the emulator has block, warp and thread");
    if (extraOption(options, "--interactive") &&
        (!textOutput() || extraOption(options, "--svg") || extraOption(options, "--html")))
        failWith(EXIT_BAD_OPTION, "--interactive does not go with --json, --csv, --svg or --html");
    requireSafeOutputs(extraOption(options, "--svg"), extraOption(options, "--html"));
    if (extraOption(options, "--at")) readPosition(&request, extraOption(options, "--at"));
    return request;
}
