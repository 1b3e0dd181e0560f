// Refuses, before any long work, a launch that the device would refuse or cut short.
#pragma once

#include "../allocation/fit.h"
#include "../helpers/check.h"

static inline void requireLaunch(dim3 grid, dim3 block)
{
    ShortText problem = gridProblem(grid);
    if (!problem.text[0]) problem = blockProblem(block);
    if (problem.text[0])
        failWith(EXIT_BAD_OPTION, "grid %s with block %s cannot launch: %s", dimsText(grid).text,
                 dimsText(block).text, problem.text);
}

// For each --block, with the grid that the sample's own function gives it.
static inline void requireLaunches(const Options *options, dim3 (*gridFor)(dim3, int, int))
{
    for (int i = 0; i < options->blockCount; i++)
        requireLaunch(gridFor(options->block[i], options->nx, options->ny), options->block[i]);
}

// A 1D grid: the user's --grid, or else the smallest that gives each element a thread.
static inline dim3 vectorGrid(const Options *options, dim3 block)
{
    return options->gridGiven ? options->grid : makeDims(blocksFor(options->n, block.x), 1, 1);
}

static inline void requireVectorLaunches(const Options *options)
{
    for (int i = 0; i < options->blockCount; i++)
        requireLaunch(vectorGrid(options, options->block[i]), options->block[i]);
}

// The threads in the largest launch of --grid with a --block.
static inline double mostThreads(const Options *options)
{
    double most = 0;
    for (int i = 0; i < options->blockCount; i++)
        most =
            fmax(most, (double)dimsVolume(options->grid) * (double)dimsVolume(options->block[i]));
    return most;
}

enum { MOST_PRINTED_LINES = 1 << 20, PRINTF_BYTES_A_LINE = 256 };

// Device printf fills a ring buffer, where new lines overwrite old ones with no error. Its size
// can be set only before the first kernel that prints.
static inline void reservePrintf(double lines)
{
    if (lines > MOST_PRINTED_LINES)
        failWith(EXIT_BAD_OPTION, "%.0f threads would each print a line; the limit is %d", lines,
                 MOST_PRINTED_LINES);
    size_t size, needed = (size_t)lines * PRINTF_BYTES_A_LINE;
    CHECK(cudaDeviceGetLimit(&size, cudaLimitPrintfFifoSize));
    if (size >= needed) return;
    CHECK(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, needed));
    CHECK(cudaDeviceGetLimit(&size, cudaLimitPrintfFifoSize));
    if (size < needed)
        failWith(EXIT_BAD_OPTION,
                 "%.0f threads would each print a line; this device's limit is %zu", lines,
                 size / PRINTF_BYTES_A_LINE);
}
