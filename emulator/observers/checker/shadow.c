// Keeps the cells; raceDetector.c judges an access by them.
#include "shadow.h"

#include <stdlib.h>
#include <string.h>

// The host writes managed and pinned memory unseen, even from inside libraries. So that memory
// starts as this byte, and counts as unwritten for as long as it holds it.
enum { UNWRITTEN_BYTE = 0xA5, COARSEST_SHIFT = 2 };

RecentBuffer recentBuffers[RECENT_BUFFERS];

static uint64_t blocksBegun, blockInSlot[EMU_MOST_RESIDENT_BLOCKS];

static void forgetRecentBuffers(bool onlyShared)
{
    for (RecentBuffer *recent = recentBuffers; recent < recentBuffers + RECENT_BUFFERS; recent++)
        if (recent->isShared || !onlyShared) *recent = (RecentBuffer){0};
}

void rememberBuffer(const EmuBuffer *buffer, const Shadow *shadow, SiteId site)
{
    RecentBuffer *last = recentBuffers + RECENT_BUFFERS - 1, *slot = recentBuffers;
    while (slot <= last && slot->start != (uintptr_t)buffer->start) slot++;
    if (slot > last)
        for (slot = recentBuffers; slot < last && slot->start;) slot++;
    siteTable[site].recent = (uint8_t)(slot - recentBuffers);
    size_t wordBytes = shadow->shift == COARSEST_SHIFT ? buffer->bytes / 4 * 4 : 0;
    *slot = (RecentBuffer){
        .start = (uintptr_t)buffer->start,
        .bytes = buffer->bytes,
        .cells = shadow->cells,
        .extended = shadow->extended,
        .shift = shadow->shift,
        .isShared = buffer->isShared,
        .unsharedBytes = !buffer->isShared && !shadow->extended ? wordBytes : 0,
        .tileBytes = buffer->isShared && shadow->extended && !shadow->hasAtomics ? wordBytes : 0};
}

static size_t cellCount(const Shadow *shadow) { return (shadow->bytes >> shadow->shift) + 1; }

static void resetShadow(Shadow *shadow, size_t bytes)
{
    free(shadow->cells);
    free(shadow->extended);
    *shadow = (Shadow){.bytes = bytes, .shift = COARSEST_SHIFT};
    shadow->cells = emuNew(cellCount(shadow) * sizeof *shadow->cells);
}

// Each block starts with shared memory that has no history.
Shadow *shadowOf(const EmuBuffer *buffer)
{
    ShadowState *state = shadowStateOf(buffer);
    if (!buffer->isShared) return &state->shadow;
    Shadow *shadow = &state->ofBlocks[blockOrder->slot];
    if (shadow->block != blockInSlot[blockOrder->slot]) resetShadow(shadow, buffer->bytes);
    shadow->block = blockInSlot[blockOrder->slot];
    return shadow;
}

void shadowCreate(EmuBuffer *buffer)
{
    ShadowState *state = shadowStateOf(buffer);
    if (buffer->isShared)
        state->ofBlocks = emuNew(EMU_MOST_RESIDENT_BLOCKS * sizeof *state->ofBlocks);
    else
        resetShadow(&state->shadow, buffer->bytes);
    if (buffer->type != cudaMemoryTypeDevice && !buffer->isRegistered)
        memset(buffer->start, UNWRITTEN_BYTE, buffer->bytes);
}

void shadowDestroy(EmuBuffer *buffer)
{
    Shadow *shadow = &shadowStateOf(buffer)->shadow;
    free(shadow->cells);
    free(shadow->extended);
    *shadow = (Shadow){0};
}

// Makes the cells small enough that the range is a whole number of them.
void fitCells(Shadow *shadow, size_t offset, size_t bytes)
{
    unsigned shift = (unsigned)__builtin_ctzll(offset | bytes | 1u << shadow->shift);
    if (shift == shadow->shift) return;
    forgetRecentBuffers(false);
    Shadow coarse = *shadow;
    shadow->shift = shift;
    shadow->cells = emuNew(cellCount(shadow) * sizeof *shadow->cells);
    if (coarse.extended) shadow->extended = emuNew(cellCount(shadow) * sizeof *shadow->extended);
    for (size_t i = 0; i < cellCount(shadow); i++) {
        shadow->cells[i] = coarse.cells[i >> (coarse.shift - shift)];
        if (coarse.extended) shadow->extended[i] = coarse.extended[i >> (coarse.shift - shift)];
    }
    free(coarse.cells);
    free(coarse.extended);
}

ExtendedCell *extendedCellAt(Shadow *shadow, size_t index)
{
    if (!shadow->extended) shadow->extended = emuNew(cellCount(shadow) * sizeof *shadow->extended);
    return &shadow->extended[index];
}

// When the numbers run out, all past work becomes one.
static void restartEpochs(void)
{
    for (size_t b = 0; emuBufferAt(b); b++) {
        Shadow *shadow = &shadowStateOf(emuBufferAt(b))->shadow;
        for (size_t i = 0; shadow->cells && i < cellCount(shadow); i++)
            if (shadow->cells[i].writer.epoch || shadow->cells[i].reader.epoch)
                shadow->cells[i] = (ShadowCell){
                    .writer.epoch = shadow->cells[i].writer.epoch ? WRITTEN_EARLIER : 0};
        free(shadow->extended);
        shadow->extended = NULL;
    }
}

void shadowBeginWork(const EmuKernel *kernel)
{
    if (orderBeginWork(kernel)) restartEpochs();
    forgetRecentBuffers(false);
}

void shadowBeginBlock(int slot)
{
    orderBeginBlock(slot);
    blockInSlot[slot] = ++blocksBegun;
    forgetRecentBuffers(true);
}

void shadowResumeBlock(int slot)
{
    orderResumeBlock(slot);
    forgetRecentBuffers(true);
}

// Only if no byte has been written: a copy of a struct reads its padding too.
bool shadowUnwritten(const EmuBuffer *buffer, size_t offset, size_t bytes)
{
    const Shadow *shadow = shadowOf(buffer);
    for (size_t i = offset >> shadow->shift; i <= (offset + bytes - 1) >> shadow->shift; i++)
        if (shadow->cells[i].writer.epoch) return false;
    if (buffer->type == cudaMemoryTypeDevice) return true;
    for (size_t i = offset; i < offset + bytes; i++)
        if ((unsigned char)buffer->start[i] != UNWRITTEN_BYTE) return false;
    return bytes >= 4 && !buffer->isRegistered; // fewer bytes match by chance too often
}

void shadowCopyGaps(const EmuBuffer *target, size_t to, const EmuBuffer *source, size_t from,
                    size_t bytes)
{
    Shadow *shadow = shadowOf(target);
    fitCells(shadow, to | 1u << shadowOf(source)->shift, bytes);
    for (size_t done = 0, step = (size_t)1 << shadow->shift; done < bytes; done += step)
        if (shadowUnwritten(source, from + done, step))
            shadow->cells[(to + done) >> shadow->shift].writer.epoch = 0;
}

void shadowUnwrite(const EmuBuffer *buffer, size_t offset, size_t bytes)
{
    Shadow *shadow = shadowOf(buffer);
    for (size_t i = offset >> shadow->shift; i < (offset + bytes) >> shadow->shift; i++)
        shadow->cells[i].writer.epoch = 0;
}

void shadowInitialize(const EmuBuffer *buffer)
{
    Shadow *shadow = shadowOf(buffer);
    for (size_t i = 0; i < cellCount(shadow); i++) shadow->cells[i].writer.epoch = WRITTEN_EARLIER;
}
