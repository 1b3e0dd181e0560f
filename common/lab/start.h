// A lab's first call. It reads the command line, chooses the device, and refuses a size or a launch
// that cannot work, before any long work begins. The macros only add the name of the lab's file.
#pragma once

#include "../common.h"
#include "usageText.h"

// The command line alone, for a lab that chooses its own device.
#define readOptions(argc, argv, usage) primerReadOptions(argc, argv, __FILE__, usage)

// For a lab that uses no device. Each of its n elements takes `bytesEach` of memory.
#define startHostLab(argc, argv, usage, bytesEach) \
    primerStartHostLab(readOptions(argc, argv, usage), bytesEach)

// The command line and the device.
#define startLab(argc, argv, usage) primerStartLab(readOptions(argc, argv, usage))

// The same, with room for a line from each thread: else device printf loses lines, with no error.
#define startPrintingLab(argc, argv, usage) primerStartPrintingLab(startLab(argc, argv, usage))

// For data that take so many bytes for each element on each side. A default size shrinks to fit.
#define startVectorLab(argc, argv, usage, hostBytesEach, deviceBytesEach) \
    primerStartVectorLab(startLab(argc, argv, usage), hostBytesEach, deviceBytesEach)

// gridFor gives the grid for a block. If it is NULL, the lab checks its own launches.
#define startMatrixLab(argc, argv, usage, hostBytesEach, deviceBytesEach, gridFor) \
    primerStartMatrixLab(startLab(argc, argv, usage), hostBytesEach, deviceBytesEach, gridFor)

static inline Options primerReadOptions(int argc, char **argv, const char *file, const char *usage)
{
    static UsageText parsed; // the options point into it
    readUsageText(&parsed, file, usage);
    Options options = parseOptions(argc, argv, &parsed.usage);
    options.recordedRun = parsed.recordedRun;
    return options;
}

static inline Options primerStartHostLab(Options options, size_t bytesEach)
{
    requireMemory("host", (double)options.n * (double)bytesEach, hostFreeBytes());
    return options;
}

#ifdef PRIMER_HAS_CUDA
static inline Options primerStartLab(Options options)
{
    useDevice(&options);
    if (options.repeat && deviceAttribute(cudaDevAttrIntegrated, options.device))
        printNote("this is an integrated GPU. It shares the host's memory, so copies cross no\n"
                  "  link, and CUDA does not tell that memory's peak bandwidth.");
    return options;
}

static inline Options primerStartPrintingLab(Options options)
{
    reservePrintf(options.nx ? (double)options.n : mostThreads(&options));
    for (int b = 0; b < options.blockCount && options.nx; b++) {
        dim3 block = options.block[b];
        requireLaunch(dim3(blocksFor(options.nx, block.x), blocksFor(options.ny, block.y)), block);
    }
    return options;
}

static inline Options primerStartVectorLab(Options options, size_t hostBytesEach,
                                           size_t deviceBytesEach)
{
    fitToMemory(&options, hostBytesEach, deviceBytesEach);
    bool gridFollowsFromN = options.grid.x == 0; // else it was checked as an option
    if (gridFollowsFromN) requireVectorLaunches(&options);
    return options;
}

static inline Options primerStartMatrixLab(Options options, size_t hostBytesEach,
                                           size_t deviceBytesEach,
                                           dim3 (*gridFor)(dim3 block, int nx, int ny))
{
    fitToMemory(&options, hostBytesEach, deviceBytesEach);
    if (gridFor) requireLaunches(&options, gridFor);
    return options;
}
#endif
