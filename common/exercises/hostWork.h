// Judges the host's side of an answer: its allocations, copies and launches. Call watchHostWork,
// run the student's code, and then ask. Only --check can watch; elsewhere all answers are yes.
#pragma once

#include "threads.h"

#ifdef CUDA_EMULATOR_CHECK
static inline void watchHostWork(void) { emuOpenWorkLog(); }

static inline bool hostCopiedAtLeast(size_t bytesIn, size_t bytesOut)
{
    EmuWorkLog work = emuReadWorkLog();
    bool enough = work.bytesCopiedIn >= bytesIn && work.bytesCopiedOut >= bytesOut;
    if (!enough)
        printNote("%zu bytes were copied to memory from cudaMalloc, and %zu back. This task needs "
                  "%zu and %zu.",
                  work.bytesCopiedIn, work.bytesCopiedOut, bytesIn, bytesOut);
    return enough;
}

static inline bool hostCopiedAtMost(size_t bytesIn, size_t bytesOut)
{
    EmuWorkLog work = emuReadWorkLog();
    bool isFew = work.bytesCopiedIn <= bytesIn && work.bytesCopiedOut <= bytesOut;
    if (!isFew)
        printNote(
            "%zu bytes were copied to the device, and %zu back. This task allows %zu and %zu.",
            work.bytesCopiedIn, work.bytesCopiedOut, bytesIn, bytesOut);
    return isFew;
}

static inline bool hostAllocatedAtMost(unsigned times)
{
    unsigned allocations = emuReadWorkLog().allocations;
    if (allocations > times)
        printNote("there were %u allocations, and this task allows %u", allocations, times);
    return allocations <= times;
}

static inline bool hostFreedAll(void)
{
    EmuWorkLog work = emuReadWorkLog();
    if (work.frees < work.allocations)
        printNote("%u of the %u arrays from cudaMalloc have not been freed with cudaFree",
                  work.allocations - work.frees, work.allocations);
    return work.frees >= work.allocations;
}

// Streams, events and graphs.
static inline bool hostDestroyedAll(void)
{
    EmuWorkLog work = emuReadWorkLog();
    const int left[] = {work.streamsLeft, work.eventsLeft, work.graphsLeft, work.executablesLeft};
    const char *const names[] = {"Stream", "Event", "Graph", "GraphExec"};
    bool noneLeft = true;
    for (int i = 0; i < COUNT_OF(left); i++) {
        if (left[i] > 0)
            printNote("%d cuda%s_t never went to cuda%sDestroy", left[i], names[i], names[i]);
        noneLeft &= left[i] <= 0;
    }
    return noneLeft;
}

// Whether there was one launch, of this size.
static inline bool hostLaunchedOnce(size_t blocks, size_t threadsInBlock)
{
    EmuWorkLog work = emuReadWorkLog();
    bool right = work.lastBlocks == blocks && work.lastThreadsInBlock == threadsInBlock;
    if (work.launches != 1)
        printNote("there were %u launches, and there should be one", work.launches);
    else if (!right)
        printNote("the launch had %zu blocks of %zu threads, and should have %zu of %zu",
                  (size_t)work.lastBlocks, (size_t)work.lastThreadsInBlock, blocks, threadsInBlock);
    return work.launches == 1 && right;
}

static inline bool hostLaunchedAtMost(unsigned kernels)
{
    unsigned launches = emuReadWorkLog().launches;
    if (launches > kernels)
        printNote("there were %u launches, and %u is the most that there may be", launches,
                  kernels);
    return launches <= kernels;
}

// Whether the work went in chunks of at most this size, through streams that could overlap.
static inline bool hostOverlappedChunks(size_t chunkBytes)
{
    EmuWorkLog work = emuReadWorkLog();
    const char *fault =
        work.copiesInDefaultStream ? "a copy is in the default stream, where nothing can overlap it"
        : work.launchesInDefaultStream
            ? "a kernel is in the default stream, where nothing can overlap it. Its stream is the "
              "fourth value in <<< >>>"
        : work.largestCopy > chunkBytes ? "a copy is larger than a chunk may be"
        : work.mostStreamsAtOnce < 2
            ? "no two kernels can overlap: give the chunks different streams, and do not wait "
              "between them"
            : NULL;
    if (fault) printNote("%s", fault);
    return !fault;
}

// Whether the host queued all its launches without waiting in between.
static inline bool hostQueuedWithoutWaiting(void)
{
    bool waited = emuReadWorkLog().waitsBetweenLaunches > 0;
    if (waited)
        printNote("the host waits between two launches. Let streams and events keep the order.");
    return !waited;
}

// Whether at most so many kernels and copies have to run one after another.
static inline bool hostChainedAtMost(unsigned pieces)
{
    unsigned longest = emuReadWorkLog().longestChain;
    if (longest > pieces)
        printNote("%u kernels and copies have to run one after another, and %u is the most that "
                  "may. Some of them wait for work that they do not need.",
                  longest, pieces);
    return longest <= pieces;
}

// Whether one graph was launched so often, with at most so many kernels launched beside it.
static inline bool hostReplayedGraph(unsigned times, unsigned otherLaunches)
{
    EmuWorkLog work = emuReadWorkLog();
    bool right = work.mostLaunchesOfAGraph >= times && work.launchesOutsideGraphs <= otherLaunches;
    if (!right)
        printNote("one graph should be launched at least %u times, with at most %u kernels outside "
                  "it. Here the numbers are %u and %u.",
                  times, otherLaunches, work.mostLaunchesOfAGraph, work.launchesOutsideGraphs);
    return right;
}
#else
static inline void watchHostWork(void) {}
static inline bool hostCopiedAtLeast(size_t, size_t) { return true; }
static inline bool hostCopiedAtMost(size_t, size_t) { return true; }
static inline bool hostAllocatedAtMost(unsigned) { return true; }
static inline bool hostFreedAll(void) { return true; }
static inline bool hostDestroyedAll(void) { return true; }
static inline bool hostLaunchedOnce(size_t, size_t) { return true; }
static inline bool hostLaunchedAtMost(unsigned) { return true; }
static inline bool hostOverlappedChunks(size_t) { return true; }
static inline bool hostQueuedWithoutWaiting(void) { return true; }
static inline bool hostChainedAtMost(unsigned) { return true; }
static inline bool hostReplayedGraph(unsigned, unsigned) { return true; }
#endif
