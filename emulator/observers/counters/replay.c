// The lanes that are furthest behind in the source go on, and those that go round a loop wait at
// its end. That brings a warp together again after each branch, as a GPU does.
#include "threadTraces.h"

typedef struct {
    const TraceEntry *next[EMU_WARP_LANES], *end[EMU_WARP_LANES];
    unsigned unfinished, warp;
    uint64_t block;
} Replay;

bool (*emuOnRequestMade)(const Request *request, Cost cost, EmuBuffer *buffer, unsigned warp);

static Instruction *usedInstructions, **endOfUsed = &usedInstructions;

Instruction *emuTakeUsedInstructions(void)
{
    *endOfUsed = NULL;
    Instruction *instructions = usedInstructions;
    usedInstructions = NULL;
    endOfUsed = &usedInstructions;
    return instructions;
}

static void emuAdvance(Replay *replay, unsigned lanes)
{
    for (EMU_EACH_LANE(lane, lanes))
        if (++replay->next[lane] == replay->end[lane]) replay->unfinished &= ~(1u << lane);
}

static unsigned columnsReached(const Request *request, const EmuBuffer *buffer)
{
    unsigned size = buffer->elements.bytes, rowBytes = buffer->elements.rowLength * size, most = 0;
    for (EMU_EACH_LANE(lane, rowBytes ? request->lanes : 0)) {
        unsigned end = (unsigned)(request->address[lane] - (uintptr_t)buffer->start) % rowBytes +
                       request->bytes;
        if (end > most) most = end;
    }
    return most ? (most + size - 1) / size : 0;
}

static bool isBetterExample(const Request *request, Cost cost, const Example *example)
{
    if (request->space == IN_REGISTERS &&
        hasGaps(request->lanes) != hasGaps(example->request.lanes))
        return hasGaps(request->lanes);
    return lossOf(cost, request->space) > lossOf(example->cost, request->space);
}

static void charge(Instruction *instruction, const Request *request, const Replay *replay)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const void *address = (const void *)request->address[__builtin_ctz(request->lanes)];
    EmuBuffer *buffer = request->space == IN_REGISTERS ? NULL : emuBufferNear(address);
    Cost cost = emuCostOf(request);
    if (buffer && buffer->isShared) cost.columns = columnsReached(request, buffer);
    bool isFirst = instruction->cost.requests == 0;
    if (isFirst) {
        *endOfUsed = instruction;
        endOfUsed = &instruction->nextUsed;
    }
    if (emuOnRequestMade) cost.repeats = emuOnRequestMade(request, cost, buffer, replay->warp);
    emuAddCost(&instruction->cost, cost);
    if (isFirst || isBetterExample(request, cost, &instruction->example))
        instruction->example = (Example){*request, cost, buffer ? *buffer : (EmuBuffer){0},
                                         replay->block, replay->warp};
}

static unsigned lanesAtAccess(const Replay *replay, unsigned lanes)
{
    unsigned found = 0;
    for (EMU_EACH_LANE(lane, lanes & replay->unfinished))
        found |= (unsigned)(replay->next[lane]->kind == ENTRY_ACCESS) << lane;
    return found;
}

// Takes lanes that are together up to their next basic blocks.
static void makeRequests(Replay *replay, unsigned lanes)
{
    while ((lanes = lanesAtAccess(replay, lanes))) {
        const TraceEntry *first = replay->next[__builtin_ctz(lanes)];
        Instruction *instruction = first->instruction;
        Request request = {.bytes = first->bytes,
                           .kind = instruction->kind,
                           .manner = instruction->manner,
                           .space = instruction->space};
        for (EMU_EACH_LANE(lane, lanes)) {
            const TraceEntry *entry = replay->next[lane];
            if (entry->instruction != instruction || entry->bytes != first->bytes) continue;
            request.lanes |= 1u << lane;
            request.address[lane] = entry->address;
        }
        charge(instruction, &request, replay);
        emuAdvance(replay, request.lanes);
    }
}

static const BasicBlock *waitingLocation(const TraceEntry *entry)
{
    return entry->kind == ENTRY_BACK ? entry->basicBlock->loopEnd : entry->basicBlock;
}

static bool goesBefore(const TraceEntry *a, const TraceEntry *b)
{
    int order = emuCompareBasicBlocks(waitingLocation(a), waitingLocation(b));
    if (order != 0) return order < 0;
    if (a->kind != b->kind) return a->kind == ENTRY_FORWARD;
    // Of two loops that end together, the inner goes first. But where branches are not seen, these
    // are more likely one loop whose first access some lanes skip.
    order = emuCompareBasicBlocks(a->basicBlock, b->basicBlock);
    return emuSeesBranches ? order > 0 : order < 0;
}

static unsigned lanesFurthestBehind(const Replay *replay)
{
    const TraceEntry *earliest = replay->next[__builtin_ctz(replay->unfinished)];
    unsigned lanes = 0;
    for (EMU_EACH_LANE(lane, replay->unfinished)) {
        const TraceEntry *entry = replay->next[lane];
        if (entry->basicBlock == earliest->basicBlock && entry->kind == earliest->kind) {
            lanes |= 1u << lane;
        } else if (goesBefore(entry, earliest)) {
            earliest = entry;
            lanes = 1u << lane;
        }
    }
    return lanes;
}

void emuReplayWarp(const ThreadTrace *traces, uint64_t block, unsigned warp)
{
    Replay replay = {.block = block, .warp = warp};
    for (int lane = 0; lane < EMU_WARP_LANES; lane++) {
        if (traces[lane].count == 0) continue;
        replay.next[lane] = traces[lane].entries;
        replay.end[lane] = traces[lane].entries + traces[lane].count;
        replay.unfinished |= 1u << lane;
    }
    makeRequests(&replay, replay.unfinished); // those that follow a barrier
    while (replay.unfinished) {
        unsigned lanes = lanesFurthestBehind(&replay);
        emuAdvance(&replay, lanes);
        makeRequests(&replay, lanes);
    }
}
