// The emulator runs a warp's threads one after another, and a GPU runs them together. So
// threadTraces.c notes what each thread did, and replay.c then walks a warp's traces side by side,
// to find the accesses that a GPU would have made as one request. No trace outlasts a barrier or a
// block.
#pragma once

#include "basicBlocks.h"

typedef enum { ENTRY_FORWARD, ENTRY_BACK, ENTRY_ACCESS } EntryKind;

typedef struct {
    union {
        const BasicBlock *basicBlock;
        Instruction *instruction; // for an access
    };
    uint64_t address : 56, bytes : 6, kind : 2;
} TraceEntry;

typedef struct {
    TraceEntry *entries;
    size_t count, room;
    BasicBlock *at; // where the thread is now
} ThreadTrace;

// threadTraces.c

// Counts the kernels that run from now on.
void emuStartCounting(void);
// Called after each kernel, with the instructions that it used. May be NULL.
extern void (*emuOnLaunchCounted)(const EmuKernel *kernel, cudaError_t outcome,
                                  Instruction *instructions);
// The running thread has come to this basic block.
void emuPassBasicBlock(BasicBlock *basicBlock);
// And to a statement that has this much arithmetic.
void emuPassArithmetic(unsigned instructions, unsigned shuffles, void *caller);
// Whether something calls emuPassBasicBlock at every branch. If not, accesses alone show a thread's
// way.
extern bool emuSeesBranches;

// replay.c

// Called for each, in the order in which its warp makes them. It returns whether nvcc would leave
// the request out. May be NULL.
extern bool (*emuOnRequestMade)(const Request *request, Cost cost, EmuBuffer *buffer,
                                unsigned warp);
// Adds the requests of these EMU_WARP_LANES traces to the costs of their instructions.
void emuReplayWarp(const ThreadTrace *traces, uint64_t block, unsigned warp);
// Those that have had a request since the last call, linked by `nextUsed`.
Instruction *emuTakeUsedInstructions(void);

// totals.c

void emuAddToTotals(const Instruction *instructions);
