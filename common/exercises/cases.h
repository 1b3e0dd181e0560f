// The cases that a check tries, and its verdict.
#pragma once

#include "progress.h"
#include "threads.h"
#include "wrongResults.h"

// A vector has ny = 1. A block of 0 is one that the student's code chooses.
struct Shape {
    int nx, ny;
    dim3 block;
    int nk = 0; // a third size, such as the length of a product's sums
};

static inline size_t elementsOf(Shape shape) { return (size_t)shape.nx * shape.ny; }

static inline ShortText shapeText(Shape shape)
{
    ShortText size = shape.nk       ? shortText("%d x %d, nk = %d", shape.nx, shape.ny, shape.nk)
                     : shape.ny > 1 ? shortText("%d x %d", shape.nx, shape.ny)
                                    : shortText("n = %d", shape.nx);
    return shape.block.x ? shortText("%s, block %s", size.text, dimsText(shape.block).text) : size;
}

static inline int primerColumnsOf(Shape shape) { return shape.ny > 1 ? shape.nx : 0; }

// Reads the command line, and chooses the device. Returns the one case to run, or 0 for all.
static inline int primerStartCases(int argc, char **argv, int count)
{
#ifdef PRIMER_JUDGED // primer gives the seed alone; without the options, this compiles sooner
    (void)count;
    Options options = {};
    primerSession()->seed = strtoull(argv[argc - 1], NULL, 10);
    chooseDevice(&options);
    return 0;
#else
    static const OptionSpec extras[] = {{"--case", "K", "run only this case"}, {}};
    static const Usage usage = {"exercise",
                                "Checks your code on several shapes.",
                                "--seed 1 --device 0",
                                "--case 1",
                                BLOCKS_1D,
                                extras};
    Options options = parseOptions(argc, argv, &usage);
    primerSession()->program = NULL;
    chooseDevice(&options);
    return extraCount(&options, "--case", 0, count);
#endif
}

static inline bool primerTryCase(Shape shape, bool (*attempt)(Shape))
{
    primerForgetWrong();
    bool right = attempt(shape);
    if (!right) primerExplainWrong(shape.nx, shape.ny, shape.block);
    return right;
}

#ifdef CUDA_EMULATOR_FAULTS
// CUDA promises no order among blocks, so a case in which it could matter runs in two.
static inline bool primerTryBothOrders(Shape shape, bool (*attempt)(Shape))
{
    emuOrderBlocks(false);
    if (!primerTryCase(shape, attempt)) return false;
    if (!emuOrderMayMatter() || emuFoundFaults()) return true;
    emuOrderBlocks(true);
    if (primerTryCase(shape, attempt)) return true;
    printNote("This case was right when the blocks ran from the first to the last, and is wrong "
              "when they run\nfrom the last to the first. A GPU may run them in any order.");
    return false;
}
#else
static inline bool primerTryBothOrders(Shape shape, bool (*attempt)(Shape))
{
    return primerTryCase(shape, attempt);
}
#endif

// For the last case, if it is too large to watch in good time. Only its results can then be judged.
static inline void stopWatching(void)
{
#ifdef CUDA_EMULATOR_FAULTS
#ifdef PRIMER_JUDGED
    primerFoundDrawable();
#else
    if (!getenv(PRIMER_ENV_BUDGET)) return; // primer check, map and step take the time
#endif
    cudaDeviceSynchronize();
    emuStopWatching();
#endif
}

// Stops at the first case that fails, and returns the exit code.
static inline int primerRunCases(int argc, char **argv, const Shape *shapes, int count,
                                 bool (*attempt)(Shape), bool refusesLibraries)
{
    int only = primerStartCases(argc, argv, count);
#ifdef CUDA_EMULATOR_FAULTS
    emuNoteCheck();
    emuFollowResults();
#endif
    for (int i = 0; i < count; i++) {
        if (only && only != i + 1) continue;
        primerNoteProgress(i + 1, primerColumnsOf(shapes[i]), false);
        primerAwaitDrawable();
        bool right =
            primerTryBothOrders(shapes[i], attempt) && (!refusesLibraries || primerUsedNoLibrary());
        say("Case %d (%s): %s\n", i + 1, shapeText(shapes[i]).text, right ? "right" : "FAILED");
        fflush(stdout);
        if (!right) return exitStatus(false);
    }
    if (!only && count > 1) say("All %d cases gave the right answer.\n", count);
    if (count > 0) primerNoteProgress(1, primerColumnsOf(shapes[0]), true);
    return exitStatus(true);
}

#ifndef PRIMER_JUDGED // then verdict.h has it
// The main function of a check. The last argument lets one of the course's own use Thrust or CUB.
static inline int runCases(int argc, char **argv, const Shape *shapes, int count,
                           bool (*attempt)(Shape), bool = false)
{
    return primerRunCases(argc, argv, shapes, count, attempt, false);
}
#endif
