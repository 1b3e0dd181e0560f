// Which accesses of a launch are known to come before which. Each thread has a serial number, and
// gets a new one whenever it passes a barrier or meets its warp.
#pragma once

#include "checker.h"

// 0 stands for nobody.
enum { WRITTEN_EARLIER = 1, FIRST_SERIAL = 2 };

typedef struct {
    uint64_t block;
    unsigned thread;
} ThreadPlace;

typedef struct {
    uint32_t first; // thread 0's serial number, until the block first meets
    bool hasMet;    // then its warps' numbers are in `warpFirst`
    uint32_t warpFirst[EMU_BLOCK_WARPS];
    uint32_t barrier; // lower numbers were before its last barrier
} BlockOrder;

extern BlockOrder *blockOrder;
extern uint32_t launchStart; // lower numbers were before this launch, or its last grid barrier

static inline uint32_t threadSerial(void)
{
    unsigned thread = threadInBlock();
    if (!blockOrder->hasMet) return blockOrder->first + thread;
    return blockOrder->warpFirst[thread / EMU_WARP_LANES] + thread % EMU_WARP_LANES;
}

// For a number from this launch.
ThreadPlace ownerOf(uint32_t serial);
// Whether what was done under this number is over, as far as the running thread can tell. What
// another block did to shared memory, it did to its own.
bool comesBefore(uint32_t serial, bool inShared);

// True if the numbers had to start again, so that all older ones must be forgotten.
bool orderBeginLaunch(const EmuKernel *kernel);
void orderBeginBlock(int slot);
void orderResumeBlock(int slot);
void orderWarp(unsigned warp, unsigned lanes, bool implicit);
void orderBlock(void);
void orderGrid(void);
