// What each request asks of an H100, in cycles of one of its SMs. The weights are fitted to the
// course's programs; tests/counters/ladders/ has the times.
#include "merging.h"
#include "model.h"

#include <math.h>
#include <string.h>

static const double
    // Throughput.
    DRAM_SECTOR = 2.8,
    L2_SECTOR = 1.5, L2_STORED_LINE = 3, L1_REQUEST = 0.4, L1_LINE = 1, WAVEFRONT = 1.1,
    INSTRUCTION = 0.25, BLOCK_START = 155, CONSTANT_ADDRESS = 2, SHARED_TURN = 1,
    SHARED_REAL_TURN = 8,
    // The L2 cache does the atomics on one line in turn, while the whole GPU waits.
    ATOMIC_TURN = 190, ATOMIC_REAL_TURN = 460,
    // Latency.
    DRAM_WAIT = 700, L2_WAIT = 280, ON_CHIP_WAIT = 10, SHUFFLE_WAIT = 25, INSTRUCTION_WAIT = 2,
    BARRIER_WAIT = 30;

enum { SMS = 132, CAPABILITY = 90, LOADS_IN_FLIGHT = 8 };
// A smaller job stands for one of this size, with more blocks of the same kind. But a thread that
// works alone on a very large share has a whole row or column, and that grows too.
static const double FULL_JOB_BYTES = 64 << 20, LARGEST_FIXED_SHARE = 1000;
// What an SM's L1 cache holds. Its part of the L2 cache is hardly more.
static const double CACHE_BYTES = 200 << 10;

// A warp's way since the last barrier. It sends off a few loads, and then waits for all of them.
typedef struct {
    double cycles, longestWait;
    int loadsInFlight;
} Path;

static struct {
    Estimate estimate;
    Path paths[EMU_BLOCK_WARPS];
    double warpsInBlock, roomForBlocks, touchedBytes;
    bool hasBarriers;
    uint32_t fills, fillsAtMeeting; // of the L1 cache, with a sector
} launch;

void emuBeginEstimate(const EmuKernel *kernel)
{
    const EmulatedDevice *device = emulatedDevice(CAPABILITY);
    double sharedKib = (double)(kernel->staticSharedBytes + kernel->dynamicSharedBytes) / 1024 + 1;
    memset(&launch, 0, sizeof launch);
    launch.warpsInBlock = ceil((double)volumeOf(kernel->block) / EMU_WARP_LANES);
    launch.roomForBlocks = floor(fmin(
        fmin(device->blocksPerSm, device->threadsPerSm / (launch.warpsInBlock * EMU_WARP_LANES)),
        fmax(device->sharedKibPerSm / sharedKib, 1)));
}

static void spend(Limit limit, double cycles) { launch.estimate.cycles[limit] += cycles; }

static void waitForLoad(Path *path, double cycles)
{
    if (path->loadsInFlight % LOADS_IN_FLIGHT == 0) path->longestWait = 0;
    path->loadsInFlight++;
    path->cycles += fmax(cycles - path->longestWait, 0);
    path->longestWait = fmax(cycles, path->longestWait);
}

// Since its last use, each warp of the SM has fetched as much as this one. Two warps that use it
// between the same barriers are taken to do so together.
static bool wasPushedOut(const Sector *sector, unsigned warp)
{
    bool isRecent = sector->usedAtFill > launch.fillsAtMeeting;
    if (!sector->isInL1 || (isRecent && sector->warp != warp)) return false;
    double rivals = launch.roomForBlocks * (isRecent ? launch.warpsInBlock : 1);
    return (launch.fills - sector->usedAtFill) * rivals * SECTOR_BYTES > CACHE_BYTES;
}

// Returns how long a load waits for it.
static double moveSector(Sector *sector, AccessKind kind, unsigned warp)
{
    if (!sector->isInL2) launch.touchedBytes += SECTOR_BYTES;
    if (kind == ACCESS_READ && wasPushedOut(sector, warp)) sector->isInL1 = sector->isInL2 = false;
    launch.fills += kind == ACCESS_READ && !sector->isInL1;
    sector->usedAtFill = launch.fills;
    sector->warp = (uint8_t)warp;
    double wait = sector->isInL1 ? 0 : sector->isInL2 ? L2_WAIT : DRAM_WAIT;
    if (!sector->isInL2 && kind != ACCESS_WRITE) spend(BY_MEMORY, DRAM_SECTOR);
    if (!sector->isDirty && kind != ACCESS_READ) spend(BY_MEMORY, DRAM_SECTOR);
    if (!sector->isInL1 || kind != ACCESS_READ) spend(BY_L2, L2_SECTOR);
    sector->isInL2 = true;
    sector->isInL1 = kind == ACCESS_READ;
    sector->isDirty |= kind != ACCESS_READ;
    return wait;
}

// nvcc adds up a warp's integers first, where it can tell that they go to one address.
static void takeTurns(const Request *request, Footprint *footprint, uintptr_t address, int turns)
{
    Sector *line = emuSectorAt(footprint, address / LINE_BYTES * LINE_BYTES);
    bool isReal = request->manner == MANNER_REAL;
    bool isCombined = request->manner == MANNER_COUNTING || (!isReal && request->bytes == 4);
    if (isCombined && footprint->buffer.bytes == request->bytes) turns = 1;
    line->turns += (uint32_t)turns;
    double *hottest = &launch.estimate.cycles[BY_COLLISIONS];
    *hottest = fmax(*hottest, line->turns * (isReal ? ATOMIC_REAL_TURN : ATOMIC_TURN));
}

static void estimateGlobal(const Request *request, Footprint *footprint, unsigned warp)
{
    Path *path = &launch.paths[warp];
    uintptr_t sorted[EMU_WARP_LANES];
    int count = emuDistinctAddresses(request, request->lanes, sorted), turns = 0;
    bool eachHasItsOwn = count == __builtin_popcount(request->lanes);
    double wait = 0;
    for (int i = 0; i < count; i++) {
        int lanes = eachHasItsOwn ? 1 : emuLanesAtAddress(request, sorted[i]);
        if (request->kind != ACCESS_WRITE)
            emuNoteUse(footprint, request->kind == ACCESS_READ ? BY_LOADS : BY_ATOMICS, sorted[i],
                       request->bytes, (unsigned)lanes);
        if (lanes > turns) turns = lanes;
        uintptr_t next = i + 1 < count ? sorted[i + 1] : 0;
        Sector *sector = next / SECTOR_BYTES == sorted[i] / SECTOR_BYTES
                             ? NULL
                             : emuSectorAt(footprint, sorted[i]);
        if (!sector) continue;
        if (request->kind != ACCESS_READ && !sector->isDirty)
            footprint->storedBytes += SECTOR_BYTES;
        wait = fmax(wait, moveSector(sector, request->kind, warp));
        if (request->kind == ACCESS_ATOMIC) takeTurns(request, footprint, sorted[i], turns);
        turns = 0;
        if (next / LINE_BYTES == sorted[i] / LINE_BYTES) continue;
        spend(BY_L1, L1_LINE);
        if (request->kind != ACCESS_READ) spend(BY_L2, L2_STORED_LINE);
    }
    spend(BY_L1, L1_REQUEST);
    if (request->kind != ACCESS_READ)
        path->loadsInFlight = 0; // later loads must not overtake it
    else if (wait > 0)
        waitForLoad(path, wait);
}

static void estimateShared(const Request *request, Cost cost)
{
    spend(BY_SHARED, WAVEFRONT * (double)cost.transactions);
    if (request->manner == MANNER_COUNTING) return; // the hardware counts the lanes at each address
    spend(BY_SHARED,
          (request->manner == MANNER_REAL ? SHARED_REAL_TURN : SHARED_TURN) * (double)cost.turns);
}

bool emuEstimateRequest(const Request *request, Cost cost, EmuBuffer *buffer, unsigned warp)
{
    Path *path = &launch.paths[warp];
    if (request->space == IN_REGISTERS) {
        spend(BY_ARITHMETIC, INSTRUCTION * (double)cost.transactions);
        spend(BY_SHARED, WAVEFRONT * shufflesOf(request)); // they take the same road
        path->cycles +=
            INSTRUCTION_WAIT * instructionsOf(request) + SHUFFLE_WAIT * shufflesOf(request);
        return false;
    }
    Merging merging = emuMergingOf(request, warp);
    if (merging == WIDENS_LOAD) spend(BY_SHARED, WAVEFRONT * (double)cost.transactions / 3);
    if (merging != STANDS_ALONE) return merging == REPEATS_LOAD;
    spend(BY_ARITHMETIC, INSTRUCTION);
    path->cycles += ON_CHIP_WAIT;
    if (request->space == IN_SHARED)
        estimateShared(request, cost);
    else if (request->space == IN_CONSTANT)
        spend(BY_CONSTANT, CONSTANT_ADDRESS * (double)wastedTransactions(cost));
    else if (buffer)
        estimateGlobal(request, emuFootprintOf(buffer, request->bytes), warp);
    return false;
}

// The block goes on when its slowest warp has come.
void emuEstimateMeeting(bool atBarrier)
{
    uint64_t warps = (uint64_t)launch.warpsInBlock;
    launch.fillsAtMeeting = launch.fills;
    double slowest = 0, sum = 0;
    for (uint64_t warp = 0; warp < warps; warp++) {
        slowest = fmax(slowest, launch.paths[warp].cycles);
        sum += launch.paths[warp].cycles;
        launch.paths[warp] = (Path){0};
        emuForgetLoads((unsigned)warp);
    }
    double mean = atBarrier ? sum / (double)warps : slowest;
    spend(BY_LATENCY, mean);
    if (!atBarrier) return;
    launch.hasBarriers = true;
    spend(BY_BARRIERS, slowest - mean + BARRIER_WAIT);
    spend(BY_ARITHMETIC, INSTRUCTION * (double)warps);
}

// While one block waits, the others of its SM work.
static double blocksPerSm(const EmuKernel *kernel)
{
    double blocks = (double)volumeOf(kernel->grid),
           threads = blocks * (double)volumeOf(kernel->block);
    double growth = fmax(FULL_JOB_BYTES / fmax(launch.touchedBytes, 1), 1);
    if (!launch.hasBarriers && launch.touchedBytes / threads > LARGEST_FIXED_SHARE)
        growth = sqrt(growth);
    return fmin(launch.roomForBlocks, growth * blocks / SMS);
}

Estimate emuTakeEstimate(const EmuKernel *kernel)
{
    Estimate estimate = launch.estimate;
    estimate.cycles[BY_LATENCY] /= blocksPerSm(kernel);
    estimate.cycles[BY_BARRIERS] /= blocksPerSm(kernel);
    estimate.cycles[BY_BLOCKS] = BLOCK_START * (double)volumeOf(kernel->grid);
    return estimate;
}
