#include "fences.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Fact acquired;
    uint32_t epoch, barrier; // its own number and its block's last barrier, at its last fence
    bool isReleased;         // an atomic has handed this on
    bool reachesGrid;
} ThreadFences;

typedef struct {
    bool inUse, reachesGrid, fencedSinceBarrier;
    uint32_t fencedBarrier; // the last barrier that came after a fence of any of its threads
    ThreadFences *threads;
} BlockFences;

// What is handed on: the thread's own work, and what it knew of its warp's and its block's.
typedef struct {
    uint32_t thread, ownLimit, warpLimit, blockLimit;
    Fact fact;         // whoever knows this has acquired it
    uint32_t previous; // the block's release before this one
    bool reachesGrid;
} Release;

static BlockFences slots[EMU_MOST_RESIDENT_BLOCKS];
static Release *releases; // of this launch, numbered from 1
static size_t releaseCapacity;
static uint32_t lastRelease;
static uint32_t *lastReleaseOfBlock;

static uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }

static BlockFences *runningBlock(void) { return &slots[blockOrder->slot]; }

static ThreadFences *runningThread(void)
{
    BlockFences *block = runningBlock();
    if (!block->threads) block->threads = emuNew(EMU_BLOCK_THREADS * sizeof *block->threads);
    if (!block->inUse) {
        size_t wholeWarps = (volumeOf(blockDim) + EMU_WARP_LANES - 1) / EMU_WARP_LANES;
        memset(block->threads, 0, wholeWarps * EMU_WARP_LANES * sizeof *block->threads);
        *block = (BlockFences){.inUse = true, .threads = block->threads};
    }
    return &block->threads[threadInBlock()];
}

void fencesBeginLaunch(bool restart)
{
    forgetFacts(restart);
    lastRelease = 0;
    free(lastReleaseOfBlock);
    lastReleaseOfBlock = NULL;
}

void fencesBeginBlock(void) { runningBlock()->inUse = false; }

void fencesPassBarrier(void)
{
    BlockFences *block = runningBlock();
    if (!block->inUse) return;
    Fact acquired = 0;
    ThreadFences *end = block->threads + volumeOf(blockDim);
    for (const ThreadFences *thread = block->threads; thread < end; thread++)
        acquired = bothFacts(acquired, thread->acquired);
    for (ThreadFences *thread = block->threads; thread < end; thread++) {
        thread->acquired = acquired;
        if (block->fencedSinceBarrier) thread->isReleased = false;
    }
    if (block->fencedSinceBarrier) block->fencedBarrier = blockOrder->barrier;
    block->fencedSinceBarrier = false;
}

void fencesSyncWarp(unsigned warp, unsigned lanes)
{
    if (!runningBlock()->inUse) return;
    ThreadFences *threads = runningBlock()->threads + warp * EMU_WARP_LANES;
    Fact acquired = 0;
    for (EMU_EACH_LANE(lane, lanes)) acquired = bothFacts(acquired, threads[lane].acquired);
    for (EMU_EACH_LANE(lane, lanes)) threads[lane].acquired = acquired;
}

void noteFence(bool blockOnly)
{
    ThreadFences *thread = runningThread();
    *thread = (ThreadFences){thread->acquired, threadEpoch(), blockOrder->barrier, false,
                             thread->reachesGrid || !blockOnly};
    runningBlock()->fencedSinceBarrier = true;
    runningBlock()->reachesGrid |= !blockOnly;
    orderRenumber(threadInBlock() / EMU_WARP_LANES);
}

uint32_t epochBeforeFence(void)
{
    if (!runningBlock()->inUse) return 0;
    if (runningThread()->epoch) return runningThread()->epoch;
    return runningBlock()->fencedBarrier ? blockOrder->first + threadInBlock() : 0;
}

static void addRelease(Release release)
{
    if (!lastReleaseOfBlock) lastReleaseOfBlock = emuNew(volumeOf(gridDim) * sizeof(uint32_t));
    if (lastRelease == releaseCapacity) {
        releaseCapacity = 2 * releaseCapacity + 1024;
        releases = emuResize(releases, releaseCapacity * sizeof *releases);
    }
    release.previous = lastReleaseOfBlock[blockOrder->index];
    releases[lastRelease] = release;
    lastReleaseOfBlock[blockOrder->index] = ++lastRelease;
}

void acquireFlag(Fact held)
{
    if (!factIfCurrent(held)) return;
    runningThread()->acquired = bothFacts(runningThread()->acquired, held);
    orderComplicate();
}

Fact releaseFlag(Fact held)
{
    ThreadFences *thread = runningThread();
    const BlockFences *block = runningBlock();
    held = factIfCurrent(held);
    if (thread->isReleased && thread->acquired == held) return held; // it has nothing new to tell
    thread->acquired = nextFactOfFlag(held, thread->acquired);
    if (!thread->isReleased)
        addRelease((Release){
            .thread = threadInBlock(),
            .ownLimit = thread->epoch + 1,
            .warpLimit = thread->epoch ? lastWarpSync() : 0,
            .blockLimit = larger(thread->barrier, block->fencedBarrier),
            .fact = thread->acquired,
            .reachesGrid = thread->reachesGrid || (block->fencedBarrier && block->reachesGrid),
        });
    thread->isReleased = true;
    return thread->acquired;
}

static bool handsOn(const Release *release, uint32_t epoch, ThreadId owner)
{
    if (!release->reachesGrid && owner.block != blockOrder->index) return false;
    bool sameWarp = owner.thread / EMU_WARP_LANES == release->thread / EMU_WARP_LANES;
    return epoch < release->blockLimit || (sameWarp && epoch < release->warpLimit) ||
           (owner.thread == release->thread && epoch < release->ownLimit);
}

bool wasAcquired(uint32_t epoch, ThreadId owner)
{
    if (!runningBlock()->inUse || !lastReleaseOfBlock) return false;
    Fact acquired = runningThread()->acquired;
    for (uint32_t number = acquired ? lastReleaseOfBlock[owner.block] : 0; number;) {
        const Release *release = &releases[number - 1];
        if (handsOn(release, epoch, owner) && factIncludes(acquired, release->fact)) return true;
        number = release->previous;
    }
    return false;
}
