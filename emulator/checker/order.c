// A launch's threads are numbered in order. Further numbers are handed out a warp at a time.
#include "order.h"

#include <stdlib.h>

typedef struct {
    uint32_t block, warp;
} Owner;

BlockOrder *blockOrder;
uint32_t launchStart;

static BlockOrder slots[EMU_MOST_RESIDENT_BLOCKS];
static uint32_t firstThread, firstFurther, nextSerial = FIRST_SERIAL;
static Owner *owners; // of the further numbers
static size_t ownerCapacity;

static _Noreturn void giveUp(const EmuKernel *kernel)
{
    emuFatal("%s is too large for the checker, which follows a launch for 2^32 threads, counting "
             "each again at every barrier. Check it with less data.",
             kernel->name);
}

bool orderBeginLaunch(const EmuKernel *kernel)
{
    double threads = (double)volumeOf(kernel->grid) * (double)volumeOf(kernel->block);
    if (threads > UINT32_MAX - FIRST_SERIAL) giveUp(kernel);
    bool restart = nextSerial + threads > UINT32_MAX / 4; // the rest is room for its barriers
    launchStart = firstThread = restart ? FIRST_SERIAL : nextSerial;
    nextSerial = firstFurther = firstThread + (uint32_t)threads;
    return restart;
}

void orderResumeBlock(int slot) { blockOrder = &slots[slot]; }

void orderBeginBlock(int slot)
{
    blockOrder = &slots[slot];
    blockOrder->first = firstThread + (uint32_t)(blockInGrid() * volumeOf(blockDim));
    blockOrder->hasMet = false;
    blockOrder->barrier = 0;
}

static uint32_t numberWarp(unsigned warp)
{
    if (nextSerial > UINT32_MAX - EMU_WARP_LANES) giveUp(emuRunningKernel);
    size_t index = (nextSerial - firstFurther) / EMU_WARP_LANES;
    if (index == ownerCapacity) {
        ownerCapacity = 2 * ownerCapacity + 1024;
        Owner *larger = realloc(owners, ownerCapacity * sizeof *owners);
        if (!larger) giveUp(emuRunningKernel);
        owners = larger;
    }
    owners[index] = (Owner){(uint32_t)blockInGrid(), warp};
    nextSerial += EMU_WARP_LANES;
    return nextSerial - EMU_WARP_LANES;
}

// A meeting of some lanes counts for the whole warp, which can hide a race but never invents one.
void orderWarp(unsigned warp, unsigned lanes, bool implicit)
{
    (void)lanes, (void)implicit;
    for (unsigned w = 0; !blockOrder->hasMet && w < EMU_BLOCK_WARPS; w++)
        blockOrder->warpFirst[w] = blockOrder->first + w * EMU_WARP_LANES;
    blockOrder->hasMet = true;
    blockOrder->warpFirst[warp] = numberWarp(warp);
}

void orderBlock(void)
{
    blockOrder->hasMet = true;
    blockOrder->barrier = nextSerial;
    for (unsigned w = 0; w * EMU_WARP_LANES < volumeOf(blockDim); w++)
        blockOrder->warpFirst[w] = numberWarp(w);
}

// Every block passes a barrier of its own next, and so gets numbers above this.
void orderGrid(void) { launchStart = nextSerial; }

ThreadPlace ownerOf(uint32_t serial)
{
    uint32_t perBlock = (uint32_t)volumeOf(blockDim), place = serial - firstThread;
    if (serial < firstFurther) return (ThreadPlace){place / perBlock, place % perBlock};
    Owner owner = owners[(serial - firstFurther) / EMU_WARP_LANES];
    return (ThreadPlace){owner.block,
                         owner.warp * EMU_WARP_LANES + (serial - firstFurther) % EMU_WARP_LANES};
}

bool comesBefore(uint32_t serial, bool inShared)
{
    ThreadPlace other = ownerOf(serial);
    if (other.block != blockInGrid()) return inShared;
    unsigned warp = threadInBlock() / EMU_WARP_LANES;
    return serial < blockOrder->barrier ||
           (blockOrder->hasMet && other.thread / EMU_WARP_LANES == warp &&
            serial < blockOrder->warpFirst[warp]);
}
