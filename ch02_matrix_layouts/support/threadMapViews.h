// threadMap's outputs: the terminal, records, SVG and HTML. mapExplorer.h is --interactive.
#pragma once

#include "../../maps/mapHtml.h"
#include "../../maps/mapSvg.h"
#include "mapExplorer.h"

static inline void reportMap(const Options *options, const Map *map, bool verified)
{
    LoadCounts loads = countLoads(map);
    say("%s: %s\n", loadsText(loads).text, verdictText(verified));
    Record record =
        launchRecord(options, LAYOUTS[map->rule].kernelName, map->grid, map->block, verified);
    recordText(&record, "layout", LAYOUTS[map->rule].name);
    recordCount(&record, "idle_threads", countMarks(map, BY_BLOCK).of[MARK_IDLE]);
    recordCount(&record, "load_requests", loads.requests);
    recordCount(&record, "load_sectors", loads.sectors);
    recordPrint(&record);
}

// The user's blocks, then a few that are worth comparing with them.
static inline int blocksForPage(const Options *options, dim3 *blocks, int most)
{
    const dim3 usual[] = {dim3(2, 2), dim3(4, 2), dim3(8, 4), dim3(32, 8), dim3(1, 32)};
    int count = 0;
    for (int i = 0; i < options->blockCount + COUNT_OF(usual) && count < most; i++) {
        dim3 block = i < options->blockCount ? options->block[i] : usual[i - options->blockCount];
        bool known = false;
        for (int b = 0; b < count; b++) known |= sameDims(blocks[b], block);
        if (!known) blocks[count++] = block;
    }
    return count;
}

static inline bool writePage(MapRequest request, const Options *options, const char *path)
{
    enum { MOST_CHOICES = 8, PAGE_SIDE = 1024 };
    if (request.nx > PAGE_SIDE || request.ny > PAGE_SIDE)
        failWith(EXIT_BAD_OPTION, "--html with %d x %d: the limit is %d x %d", request.nx,
                 request.ny, PAGE_SIDE, PAGE_SIDE);
    dim3 blocks[MOST_CHOICES];
    Map maps[MOST_CHOICES][LAYOUT_TUNED];
    MapChoice choices[MOST_CHOICES] = {};
    int count = blocksForPage(options, blocks, MOST_CHOICES);
    bool verified = true;
    for (int c = 0; c < count; c++) {
        request.block = blocks[c];
        for (request.layout = 0; request.layout < LAYOUT_TUNED; request.layout++) {
            maps[c][request.layout] = blankMap(&request);
            verified &= request.record(&maps[c][request.layout]);
        }
        MapChoice choice = {
            shortText("%ux%u (%zu threads)", blocks[c].x, blocks[c].y, dimsVolume(blocks[c])),
            maps[c], LAYOUT_TUNED};
        choices[c] = choice;
    }
    ShortText title = shortText("One %d x %d matrix, three layouts", request.nx, request.ny);
    writeMapHtml(path, title.text, "Block", choices, count, request.style);
    for (int c = 0; c < count; c++)
        for (int layout = 0; layout < LAYOUT_TUNED; layout++) free(maps[c][layout].cells);
    return verified;
}

// One map for each --block. Returns whether all were verified.
static inline bool showMaps(MapRequest request, const Options *options)
{
    const char *svg = extraOption(options, "--svg"), *html = extraOption(options, "--html");
    bool verified = !html || writePage(request, options, html);
    Map maps[MOST_BLOCK_OPTIONS];
    for (int b = 0; b < options->blockCount; b++) {
        request.block = options->block[b];
        maps[b] = blankMap(&request);
        bool same = request.record(&maps[b]);
        verified &= same;
        say("\n");
        if (textOutput()) drawMapText(stdout, &maps[b], request.style, screenFor(stdout));
        reportMap(options, &maps[b], same);
    }
    if (svg) writeMapSvg(svg, maps, options->blockCount, request.style);
    for (int b = 0; b < options->blockCount; b++) free(maps[b].cells);
    if (svg) say("Wrote %s\n", svg);
    if (html) say("Wrote %s\n", html);
    return verified;
}

// Returns whether every launch was verified.
static inline bool drawMaps(MapRequest request, const Options *options)
{
    return extraOption(options, "--interactive") ? exploreMaps(request)
                                                 : showMaps(request, options);
}
