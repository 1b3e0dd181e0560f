// Takes turns among the threads of a block that cooperates. A warp runs, lowest lane first, for as
// long as any of its lanes can, and then the next warp.
#include "execution.h"

__thread bool emuCooperating;
__thread unsigned short emuRowEnd;
__thread unsigned emuIdleAtomics;

// A warp that has met this often in a row may be waiting for another, and a block that has looked
// at volatile memory this often may be waiting for another block. A pause counts as many looks.
enum { LONGEST_TURN = 256, MOST_LOOKS = 1 << 16, LOOKS_A_PAUSE = 1 << 10 };

Block *emuBeginCooperation(void)
{
    if (!emuRunningKernel) emuFatal("barriers and warp functions are for kernels, not host code");
    emuInRuntime = true;
    emuEndRow();
    Block *block = emuBlock;
    unsigned count = (unsigned)volumeOf(blockDim), first = threadInBlock();
    block->current = first;
    block->alive = count - first; // the earlier ones have returned
    block->warpCount = (count + EMU_WARP_LANES - 1) / EMU_WARP_LANES;
    block->arrived = block->votes = block->turnLength = block->looks = 0;
    for (unsigned w = 0; w < block->warpCount; w++) block->warps[w] = (Warp){0};
    uint3 index = threadIdx;
    for (unsigned t = first; t < count; t++, advanceIndex(&index, blockDim)) {
        Warp *warp = &block->warps[t / EMU_WARP_LANES];
        warp->ready = warp->alive |= 1u << t % EMU_WARP_LANES;
        block->threads[t].fiber = t == first ? block->mainFiber : emuThreadFiber(block, t);
        block->threads[t].index = index;
    }
    emuCooperating = true;
    emuRowEnd = 0;
    emuInRuntime = false;
    return block;
}

static void passBarrier(Block *block)
{
    block->lastVotes = block->votes;
    block->arrived = block->votes = 0;
    for (unsigned w = 0; w < block->warpCount; w++) block->warps[w].ready = block->warps[w].alive;
    EMU_NOTIFY(barrierPassed, ());
}

// The warp that runs next, now that this one has no lane ready.
__attribute__((noinline)) static unsigned nextWarp(Block *block, unsigned last)
{
    Warp *warp = &block->warps[last];
    if (warp->calling | warp->stepping) emuSettleWarp(block, last);
    if (warp->ready && ++block->turnLength < LONGEST_TURN) return last;
    block->turnLength = 0;
    if (block->looks > MOST_LOOKS) {
        block->looks = 0;
        emuSuspendBlock();
    }
    if (block->arrived == block->alive) {
        passBarrier(block);
        last = block->warpCount - 1;
    }
    for (unsigned tried = 0, w = last; tried < block->warpCount; tried++) {
        w = w + 1 < block->warpCount ? w + 1 : 0;
        block->warps[w].ready |= block->warps[w].paused;
        block->warps[w].paused = 0;
        if (block->warps[w].ready) return w;
    }
    emuReportDeadlock(block);
}

static inline void switchTo(Block *block, EmuFiber *fiber)
{
    EmuFiber *from = block->running;
    block->running = fiber;
    EMU_NOTIFY(stackSwitched, (emuStackTop(fiber)));
    emuSwitchFiber(from, fiber);
}

void emuWait(Block *block)
{
    unsigned warp = block->current / EMU_WARP_LANES;
    block->warps[warp].ready &= ~currentLaneBit(block);
    if (!block->warps[warp].ready) warp = nextWarp(block, warp);
    block->current = warp * EMU_WARP_LANES + (unsigned)__builtin_ctz(block->warps[warp].ready);
    threadIdx = block->threads[block->current].index;
    switchTo(block, block->threads[block->current].fiber);
}

void emuEndThread(Block *block)
{
    emuProgressed = true;
    currentWarp(block)->alive &= ~currentLaneBit(block);
    if (--block->alive > 0)
        emuWait(block);
    else
        switchTo(block, block->mainFiber);
}

__attribute__((cold)) static void reportTwoBarriers(EmuLocation first, EmuLocation second)
{
    static const char fix[] = "Every thread of a block must reach the same __syncthreads(). Move "
                              "it out of the if, or give each thread the same number of passes.";
    if (!emuReport((EmuDiagnostic){.kind = "barrier", .fix = fix, .location = second},
                   "in %s, some threads of a block wait here and others at %sline %d",
                   emuRunningKernel->name, first.line == second.line ? "another barrier on " : "",
                   first.line))
        emuWarn("%s:%d: some threads of %s wait at this barrier and others at %s:%d. A GPU may "
                "hang there, or give another result. %s",
                second.file, second.line, emuRunningKernel->name, first.file, first.line, fix);
}

void emuNumberedBarrier(const char *file, int line, int number)
{
    Block *block = cooperatingBlock();
    EMU_NOTIFY(barrierReached, ((EmuLocation){file, line}));
    if (block->arrived++ == 0) {
        block->barrier = (EmuLocation){file, line};
        block->barrierNumber = number;
    } else if (line != block->barrier.line || number != block->barrierNumber) {
        reportTwoBarriers(block->barrier, (EmuLocation){file, line});
    }
    emuWait(block);
}

void emuBarrier(const char *file, int line) { emuNumberedBarrier(file, line, 0); }

unsigned emuVotingBarrier(bool yes, const char *file, int line)
{
    Block *block = cooperatingBlock();
    block->votes += yes;
    emuBarrier(file, line);
    return block->lastVotes;
}

void emuGiveWay(void)
{
    Block *block = cooperatingBlock();
    currentWarp(block)->paused |= currentLaneBit(block);
    emuWait(block);
}

void emuPause(void)
{
    cooperatingBlock()->looks += LOOKS_A_PAUSE;
    emuGiveWay();
}

void emuMayBeWaiting(const volatile void *address)
{
    static _Thread_local uint64_t lastThread = UINT64_MAX;
    static _Thread_local uintptr_t lowest = UINTPTR_MAX, highest;
    if (!emuRunningKernel) return;
    // A thread that waits comes back to the same few addresses; one that works moves on.
    uintptr_t at = (uintptr_t)address;
    if (address && (at < lowest || at > highest)) {
        lowest = at < lowest ? at : lowest;
        highest = at > highest ? at : highest;
        emuProgressed = true;
    }
    uint64_t thread = blockInGrid() * EMU_BLOCK_THREADS + threadInBlock();
    bool again = thread == lastThread;
    lastThread = thread;
    if (again || emuCooperating) emuPause();
}

void emuFence(bool blockOnly)
{
    if (emuInParallel) __atomic_thread_fence(__ATOMIC_SEQ_CST);
    EMU_NOTIFY(fenced, (blockOnly));
    if (++emuIdleAtomics % EMU_IDLE_ATOMICS == 0) emuMayBeWaiting(NULL);
}

bool emuIsCooperative(void) { return emuRunningKernel->isCooperative; }

void emuGridBarrier(const char *file, int line)
{
    static uint64_t arrivals; // of blocks
    static unsigned passed;
    Block *block = cooperatingBlock();
    if (!emuIsCooperative()) {
        emuWarn("%s:%d: a grid can synchronise only if cudaLaunchCooperativeKernel launched it.",
                file, line);
        emuKillThread(cudaErrorLaunchFailure);
    }
    emuBarrier(file, line);
    if (block->arrived == 0) { // the first thread to go on waits for the other blocks
        unsigned before = __atomic_load_n(&passed, __ATOMIC_SEQ_CST);
        emuProgressed = true;
        if (__atomic_add_fetch(&arrivals, 1, __ATOMIC_SEQ_CST) == volumeOf(gridDim)) {
            __atomic_store_n(&arrivals, 0, __ATOMIC_SEQ_CST);
            EMU_NOTIFY(gridBarrierPassed, ());
            __atomic_add_fetch(&passed, 1, __ATOMIC_SEQ_CST);
        }
        while (__atomic_load_n(&passed, __ATOMIC_SEQ_CST) == before) emuSuspendBlock();
    }
    emuBarrier(file, line);
}
