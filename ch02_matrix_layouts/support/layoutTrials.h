// Which layouts and blocks compareLayouts tries.
#pragma once

#include "layouts.h"

typedef struct {
    int layout;
    dim3 grid, block;
    bool verified;
    Timing timing;
} Trial;

typedef struct {
    Trial at[LAYOUT_COUNT * MOST_BLOCK_OPTIONS];
    int count;
} Trials;

// A launch past the limits is an error if the user asked for just that. Else it is left out.
static inline void addTrial(Trials *trials, const Options *options, int layout, dim3 block)
{
    const char *only = extraOption(options, "--layout");
    if (only && layoutOrFail(only, LAYOUT_COUNT) != layout) return;
    if (dimsRank(block) > LAYOUTS[layout].blockRank) {
        if (only)
            failWith(EXIT_BAD_OPTION, "--block %s: layout %s takes one dimension, such as 256",
                     dimsText(block).text, only);
        return;
    }
    dim3 grid = LAYOUTS[layout].gridFor(block, options->nx, options->ny);
    if (only && options->blockGiven) requireLaunch(grid, block);
    if (gridProblem(grid).text[0]) {
        printNote("left out %s with block %s: %s", LAYOUTS[layout].name, dimsText(block).text,
                  gridProblem(grid).text);
        return;
    }
    Trial trial = {layout, grid, block, false, unmeasuredTiming()};
    trials->at[trials->count++] = trial;
}

static inline void addDefaultTrials(Trials *trials, const Options *options)
{
    const unsigned widths[] = {1, 8, 16, 32, 64, 256}, heights[] = {1, 4, 8, 16, 32};
    for (int x = 0; x < COUNT_OF(widths); x++)
        for (int y = 0; y < COUNT_OF(heights); y++) {
            unsigned threads = widths[x] * heights[y];
            if (threads >= THREADS_IN_WARP && threads <= LIMIT_BLOCK_THREADS)
                addTrial(trials, options, LAYOUT_2D, dim3(widths[x], heights[y]));
        }
    addTrial(trials, options, LAYOUT_2D, dim3(1, 256));

    const unsigned others[][2] = {{LAYOUT_1D, 32},     {LAYOUT_1D, 128},   {LAYOUT_MIX, 32},
                                  {LAYOUT_MIX, 128},   {LAYOUT_MIX, 200},  {LAYOUT_MIX, 256},
                                  {LAYOUT_MIX, 1024},  {LAYOUT_TUNED, 32}, {LAYOUT_TUNED, 256},
                                  {LAYOUT_TUNED, 1024}};
    for (int i = 0; i < COUNT_OF(others); i++)
        addTrial(trials, options, (int)others[i][0], dim3(others[i][1]));
}

static inline void planTrials(Trials *trials, const Options *options)
{
    trials->count = 0;
    if (!options->blockGiven) addDefaultTrials(trials, options);
    for (int layout = 0; layout < LAYOUT_COUNT; layout++)
        for (int b = 0; b < options->blockCount; b++)
            addTrial(trials, options, layout, options->block[b]);
    if (trials->count == 0) failWith(EXIT_BAD_OPTION, "no launch is left to compare");
}

// On a terminal, shows which trial is running. -1 clears the line.
static inline void showTrial(const Trials *trials, int t)
{
    if (t < 0)
        showProgress("");
    else
        showProgress(shortText("%d of %d: %s, block %s", t + 1, trials->count,
                               LAYOUTS[trials->at[t].layout].name,
                               dimsText(trials->at[t].block).text)
                         .text);
}
