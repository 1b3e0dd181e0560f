// Deals a kernel's blocks out to the host's cores. The thread that waits for the kernel is the
// first worker, and calls the others in if the launch is worth it.
#include "../../../common/helpers/protocol.h"
#include "execution.h"

#include <stdatomic.h>
#include <stdlib.h>

_Thread_local const EmuKernel *emuRunningKernel;
__thread bool emuInParallel;
__thread unsigned long long emuGlobalAtomics;

// A smaller launch stays on one core, and so gives the same result each time, unless it is slow.
enum { LARGE_LAUNCH_THREADS = 1 << 16, MOST_WORKERS = 256 };
enum { SMALL_SHARE_THREADS = 1 << 10, LARGE_SHARE_THREADS = 1 << 16 };
static const double SLOW_LAUNCH_SECONDS = 0.005, CONTENDED_ATOMIC_SECONDS = 50e-9;
// Or unless its kernel has been busy for long, in launches that are worth waking a helper for.
static const double BUSY_KERNEL_SECONDS = 0.05, WORTH_HELP_SECONDS = 100e-6;
static const double LONGEST_STALL_SECONDS = 5, PATIENCE_SECONDS = 0.1, NAP_SECONDS = 0.001;
// On a busy machine those seconds may pass in a single round.
enum { FEWEST_IDLE_ROUNDS = 100 };

static struct {
    const EmuKernel *kernel;
    uint64_t blocks, blockThreads;
    double began;
    bool helpCalled, isBusyKernel;
    _Atomic uint64_t nextBlock, progress;
    _Atomic cudaError_t error;
    atomic_int workers, stalledWorkers;
    atomic_int vacancies; // for helpers; changed under the crew's lock
} grid;

static _Thread_local struct {
    bool isHelper, stalled, hasWaited;
    unsigned idleRounds;
    double waitingSince, claimedAt, progressedAt;
    uint64_t progressSeen;
} worker;

static int countWorkers(void)
{
    const char *text = getenv(PRIMER_ENV_THREADS);
    if (!text) return emuIsDebugged() ? 1 : emuUsableCores();
    char *rest;
    long count = strtol(text, &rest, 10);
    if (*rest || count < 1 || count > MOST_WORKERS)
        emuFatal("CUDA_EMULATOR_THREADS='%s': expected a number from 1 to %d", text, MOST_WORKERS);
    return (int)count;
}

static int mostWorkers(void)
{
    static int count;
    if (!count) count = countWorkers();
    return count;
}

static void work(void)
{
    gridDim = grid.kernel->grid;
    blockDim = grid.kernel->block;
    emuInParallel = worker.isHelper;
    emuGlobalAtomics = 0;
    emuProgressed = true;
    worker.hasWaited = false;
    emuForgetThreadStates();
    emuRunningKernel = grid.kernel;
    emuSetFlushing(true);
    emuRunBlocks();
    emuSetFlushing(false);
    emuRunningKernel = NULL;
    grid.progress++;
    grid.stalledWorkers -= worker.stalled;
    worker.stalled = false;
}

static void help(void)
{
    worker.isHelper = true;
    emuLock(EMU_CREW_LOCK);
    for (;;) {
        while (grid.vacancies == 0) emuAwait(EMU_CREW_LOCK);
        grid.workers++;
        grid.vacancies--;
        emuUnlock(EMU_CREW_LOCK);
        work();
        emuLock(EMU_CREW_LOCK);
        grid.vacancies = 0; // what made this helper stop holds for the rest
        if (--grid.workers == 0) emuWakeAll(EMU_CREW_LOCK);
    }
}

static void callHelp(uint64_t blocksLeft)
{
    static int helpers;
    int wanted = (blocksLeft < (uint64_t)mostWorkers() ? (int)blocksLeft : mostWorkers()) - 1;
    grid.helpCalled = true;
    if (wanted < 1) return;
    while (helpers < wanted && emuStartHostThread(help)) helpers++;
    emuLock(EMU_CREW_LOCK);
    grid.vacancies = wanted;
    emuUnlock(EMU_CREW_LOCK);
    emuWakeAll(EMU_CREW_LOCK);
}

// Cores that mostly fight over atomics are slower than one alone, which needs no real ones.
static bool isHindering(void)
{
    double now = emuSeconds(), busy = now - worker.claimedAt;
    double fighting = (double)emuGlobalAtomics * CONTENDED_ATOMIC_SECONDS * grid.workers;
    worker.claimedAt = now;
    emuGlobalAtomics = 0;
    return fighting > busy;
}

// Shares grow from one block, in case of such a fight, and shrink so that all end together.
static uint64_t nextShare(uint64_t blocksLeft)
{
    uint64_t share = SMALL_SHARE_THREADS / grid.blockThreads;
    if (grid.helpCalled) {
        uint64_t done = grid.blocks - blocksLeft, most = LARGE_SHARE_THREADS / grid.blockThreads;
        // NOLINTNEXTLINE(clang-analyzer-optin.taint.TaintedDiv): countWorkers refuses 0
        share = (done < blocksLeft ? done : blocksLeft) / (4 * (uint64_t)mostWorkers());
        if (share > most) share = most;
    }
    return share ? share : 1;
}

BlockRange emuClaimBlocks(void)
{
    uint64_t first = grid.nextBlock;
    worker.waitingSince = emuSeconds();
    if (first >= grid.blocks || (grid.error && !emuNeeds.runsPastFaults)) return (BlockRange){0, 0};
    if (worker.isHelper && (worker.hasWaited || isHindering())) return (BlockRange){0, 0};
    if (!grid.helpCalled && !emuNeeds.serial &&
        (grid.isBusyKernel || grid.blocks >= LARGE_LAUNCH_THREADS / grid.blockThreads ||
         emuSeconds() - grid.began > SLOW_LAUNCH_SECONDS))
        callHelp(grid.blocks - first);
    if (!worker.isHelper) emuInParallel = grid.vacancies > 0 || grid.workers > 1;
    uint64_t share = nextShare(grid.blocks - first);
    first = atomic_fetch_add(&grid.nextBlock, share);
    if (first >= grid.blocks) return (BlockRange){0, 0};
    return (BlockRange){first, share < grid.blocks - first ? first + share : grid.blocks};
}

bool emuBlocksRemain(void) { return grid.nextBlock < grid.blocks; }

// A chain of blocks crawls if its workers lack a core each. So a helper whose block has had to wait
// takes no more, and any worker gives the others time before it starts blocks that would wait too.
bool emuLeavesItToOthers(void)
{
    if (grid.workers == 1 || grid.kernel->isCooperative) return false;
    worker.hasWaited = true;
    emuSleep(NAP_SECONDS);
    if (emuSeconds() - worker.waitingSince < PATIENCE_SECONDS) return true;
    worker.waitingSince = emuSeconds();
    return false;
}

void emuFailGrid(cudaError_t error) { grid.error = error; }

cudaError_t emuGridError(void) { return grid.error; }

void emuCheckProgress(void)
{
    bool allStalled = grid.stalledWorkers == grid.workers;
    uint64_t progress = emuProgressed ? ++grid.progress : grid.progress;
    emuProgressed = false;
    if (progress != worker.progressSeen) {
        worker.progressSeen = progress;
        worker.progressedAt = emuSeconds();
        worker.idleRounds = 0;
        grid.stalledWorkers -= worker.stalled;
        worker.stalled = false;
    } else if (worker.stalled && allStalled) {
        emuFatal("%s has waited %.0f seconds for a flag or a lock that none of its running threads "
                 "changes. Check that something sets the flag or releases the lock. If that is the "
                 "host or another kernel, the program needs a GPU: here they never run alongside.",
                 grid.kernel->name, LONGEST_STALL_SECONDS);
    } else if (!worker.stalled && ++worker.idleRounds > FEWEST_IDLE_ROUNDS &&
               emuSeconds() - worker.progressedAt > LONGEST_STALL_SECONDS && !emuIsDebugged()) {
        worker.stalled = true;
        grid.stalledWorkers++;
    }
}

typedef struct {
    EmuBlockRunner *kernel;
    double seconds, launches; // of those that began on one core
} History;

// NULL once the table is full.
static History *historyOf(const EmuKernel *kernel)
{
    static History table[64];
    History *own = table, *end = table + sizeof table / sizeof *table;
    while (own < end && own->kernel && own->kernel != kernel->runBlocks) own++;
    if (own == end) return NULL;
    own->kernel = kernel->runBlocks;
    return own;
}

cudaError_t emuRunGrid(const EmuKernel *kernel)
{
    History *history = historyOf(kernel);
    grid.isBusyKernel = history && history->seconds > BUSY_KERNEL_SECONDS &&
                        history->seconds > history->launches * WORTH_HELP_SECONDS;
    grid.kernel = kernel;
    grid.blocks = volumeOf(kernel->grid);
    grid.blockThreads = volumeOf(kernel->block);
    grid.began = emuSeconds();
    grid.helpCalled = false;
    grid.nextBlock = 0;
    grid.error = cudaSuccess;
    grid.workers = 1;
    work();
    emuLock(EMU_CREW_LOCK);
    grid.vacancies = 0;
    grid.workers--;
    while (grid.workers > 0) emuAwait(EMU_CREW_LOCK);
    emuUnlock(EMU_CREW_LOCK);
    if (history && !grid.isBusyKernel) {
        history->seconds += emuSeconds() - grid.began;
        history->launches++;
    }
    return grid.error;
}
