#include "shadow.h"

#include "fences.h"
#include "listeners.h"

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

static void rememberBuffer(const EmuBuffer *buffer, const Shadow *shadow, SiteId site)
{
    if (listeners) return; // they want every access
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
        .crowd = shadow->crowd,
        .shift = shadow->shift,
        .isShared = buffer->isShared,
        .unsharedBytes = !buffer->isShared && !shadow->crowd ? wordBytes : 0,
        .tileBytes = buffer->isShared && shadow->crowd && !shadow->hasAtomics ? wordBytes : 0};
}

static size_t cellCount(const Shadow *shadow) { return (shadow->bytes >> shadow->shift) + 1; }

static void resetShadow(Shadow *shadow, size_t bytes)
{
    free(shadow->cells);
    free(shadow->crowd);
    *shadow = (Shadow){.bytes = bytes, .shift = COARSEST_SHIFT};
    shadow->cells = emuNew(cellCount(shadow) * sizeof *shadow->cells);
}

// Each block starts with shared memory that has no history.
static Shadow *shadowOf(const EmuBuffer *buffer)
{
    Watch *watch = buffer->watch;
    if (!buffer->isShared) return &watch->shadow;
    Shadow *shadow = &watch->ofBlocks[blockOrder->slot];
    if (shadow->block != blockInSlot[blockOrder->slot]) resetShadow(shadow, buffer->bytes);
    shadow->block = blockInSlot[blockOrder->slot];
    return shadow;
}

void shadowCreate(EmuBuffer *buffer)
{
    Watch *watch = buffer->watch;
    if (buffer->isShared)
        watch->ofBlocks = emuNew(EMU_MOST_RESIDENT_BLOCKS * sizeof *watch->ofBlocks);
    else
        resetShadow(&watch->shadow, buffer->bytes);
    if (buffer->type != cudaMemoryTypeDevice && !buffer->isRegistered)
        memset(buffer->start, UNWRITTEN_BYTE, buffer->bytes);
}

void shadowDestroy(EmuBuffer *buffer)
{
    Shadow *shadow = &((Watch *)buffer->watch)->shadow;
    free(shadow->cells);
    free(shadow->crowd);
    *shadow = (Shadow){0};
}

// Makes the cells small enough that the range is a whole number of them.
static void fitCells(Shadow *shadow, size_t offset, size_t bytes)
{
    unsigned shift = (unsigned)__builtin_ctzll(offset | bytes | 1u << shadow->shift);
    if (shift == shadow->shift) return;
    forgetRecentBuffers(false);
    Shadow coarse = *shadow;
    shadow->shift = shift;
    shadow->cells = emuNew(cellCount(shadow) * sizeof *shadow->cells);
    if (coarse.crowd) shadow->crowd = emuNew(cellCount(shadow) * sizeof *shadow->crowd);
    for (size_t i = 0; i < cellCount(shadow); i++) {
        shadow->cells[i] = coarse.cells[i >> (coarse.shift - shift)];
        if (coarse.crowd) shadow->crowd[i] = coarse.crowd[i >> (coarse.shift - shift)];
    }
    free(coarse.cells);
    free(coarse.crowd);
}

static CrowdCell *crowdAt(Shadow *shadow, size_t index)
{
    if (!shadow->crowd) shadow->crowd = emuNew(cellCount(shadow) * sizeof *shadow->crowd);
    return &shadow->crowd[index];
}

// When the numbers run out, all past work becomes one.
static void restartSerials(void)
{
    for (size_t b = 0; emuBufferAt(b); b++) {
        Shadow *shadow = &((Watch *)emuBufferAt(b)->watch)->shadow;
        for (size_t i = 0; shadow->cells && i < cellCount(shadow); i++)
            if (shadow->cells[i].writer.serial || shadow->cells[i].reader.serial)
                shadow->cells[i] = (ShadowCell){
                    .writer.serial = shadow->cells[i].writer.serial ? WRITTEN_EARLIER : 0};
        free(shadow->crowd);
        shadow->crowd = NULL;
    }
}

void shadowBeginWork(const EmuKernel *kernel)
{
    if (orderBeginWork(kernel)) restartSerials();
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
        if (shadow->cells[i].writer.serial) return false;
    if (buffer->type == cudaMemoryTypeDevice) return true;
    for (size_t i = offset; i < offset + bytes; i++)
        if ((unsigned char)buffer->start[i] != UNWRITTEN_BYTE) return false;
    return bytes >= 4 && !buffer->isRegistered; // fewer bytes match by chance too often
}

// One access on its way through the cells.
typedef struct {
    Shadow *shadow;
    AccessKind kind;
    AccessManner manner;
    Mark me;
    uint32_t releasesUnder; // if it comes after a fence, the serial number before that
    const char *address;
    Verdict verdict;
} Visit;

static bool isUnordered(const Visit *visit, Mark mark)
{
    return mark.serial >= settledSerial && mark.serial != visit->me.serial &&
           !comesBefore(mark.serial);
}

static void compareWith(Visit *visit, Mark mark)
{
    Verdict *verdict = &visit->verdict;
    if ((verdict->rival.serial && !verdict->reliesOnStep) || !isUnordered(visit, mark)) return;
    verdict->rival = mark;
    verdict->address = visit->address;
    verdict->reliesOnStep = (visit->manner == MANNER_VOLATILE || siteTable[mark.site].isVolatile) &&
                            comesBeforeInStep(mark.serial);
}

// To watch an atomic's result through volatile, or to peek before an atomic, is no race in a
// launch.
static bool toleratesAtomics(SiteId reader, uint32_t otherSerial)
{
    return otherSerial >= workStartSerial &&
           (siteTable[reader].isVolatile || siteTable[reader].peeks);
}

static void visitRead(Visit *visit, size_t index)
{
    ShadowCell *cell = &visit->shadow->cells[index];
    compareWith(visit, cell->writer);
    if (visit->shadow->crowd) {
        const CrowdCell *crowd = &visit->shadow->crowd[index];
        if (visit->manner == MANNER_VOLATILE) acquireRelease(crowd->release);
        if (!toleratesAtomics(visit->me.site, crowd->updater.serial)) {
            compareWith(visit, crowd->updater);
            compareWith(visit, crowd->lastUpdater);
        }
    }
    *(isUnordered(visit, cell->reader) ? &crowdAt(visit->shadow, index)->lastReader
                                       : &cell->reader) = visit->me;
}

static void visitWrite(Visit *visit, size_t index)
{
    ShadowCell *cell = &visit->shadow->cells[index];
    compareWith(visit, cell->writer);
    compareWith(visit, cell->reader);
    visit->verdict.rivalCameTooSoon |= !cell->writer.serial;
    if (visit->shadow->crowd) {
        const CrowdCell *crowd = &visit->shadow->crowd[index];
        compareWith(visit, crowd->lastReader);
        compareWith(visit, crowd->updater);
        compareWith(visit, crowd->lastUpdater);
        visit->verdict.readItFirst |= crowd->lastReader.serial == visit->me.serial;
    }
    cell->writer = visit->me;
}

static void visitAtomic(Visit *visit, size_t index)
{
    ShadowCell *cell = &visit->shadow->cells[index];
    CrowdCell *crowd = crowdAt(visit->shadow, index);
    Mark readers[] = {cell->reader, crowd->lastReader}, me = visit->me;
    visit->shadow->hasAtomics = true;
    acquireRelease(crowd->release);
    compareWith(visit, cell->writer);
    for (int i = 0; i < 2; i++)
        if (visit->manner == MANNER_COMPARING && readers[i].serial == me.serial)
            siteTable[readers[i].site].peeks = true;
    for (int i = 0; i < 2; i++)
        if (!toleratesAtomics(readers[i].site, readers[i].serial)) compareWith(visit, readers[i]);
    if (visit->releasesUnder) {
        crowd->release = releaseFenced();
        me.serial = visit->releasesUnder; // so whoever acquires this knows the atomic itself too
    }
    *(isUnordered(visit, crowd->updater) ? &crowd->lastUpdater : &crowd->updater) = me;
    if (!cell->writer.serial) cell->writer.serial = WRITTEN_EARLIER;
}

static Verdict visitCells(const EmuBuffer *buffer, const Access *access, Visit *visit)
{
    size_t offset = (size_t)(access->address - buffer->start);
    fitCells(visit->shadow, offset, access->bytes);
    unsigned shift = visit->shadow->shift;
    for (size_t i = offset >> shift; i < (offset + access->bytes) >> shift; i++) {
        visit->address = buffer->start + (i << shift);
        if (visit->kind == ACCESS_READ)
            visitRead(visit, i);
        else if (visit->kind == ACCESS_WRITE)
            visitWrite(visit, i);
        else
            visitAtomic(visit, i);
    }
    return visit->verdict;
}

// What the host has written needs no second look.
static void noteHostWrote(Shadow *shadow, size_t offset)
{
    Mark *writer = &shadow->cells[offset >> shadow->shift].writer;
    if (!writer->serial) writer->serial = WRITTEN_EARLIER;
}

Verdict shadowAccess(const EmuBuffer *buffer, const Access *access)
{
    size_t offset = (size_t)(access->address - buffer->start);
    Visit visit = {.shadow = shadowOf(buffer),
                   .kind = access->kind,
                   .manner = access->manner,
                   .me = {threadSerial(), siteOfAccess(access)}};
    if (access->kind != ACCESS_WRITE)
        visit.verdict.unwritten = shadowUnwritten(buffer, offset, access->bytes);
    // A volatile store after a fence raises a flag, just as an atomic does.
    if (access->kind == ACCESS_ATOMIC || (access->kind == ACCESS_WRITE && access->manner))
        visit.releasesUnder = serialBeforeFence();
    if (visit.releasesUnder) visit.kind = ACCESS_ATOMIC;
    Verdict verdict = visitCells(buffer, access, &visit);
    for (size_t at = 0;
         buffer->type != cudaMemoryTypeDevice && !verdict.unwritten && at < access->bytes; at += 4)
        noteHostWrote(visit.shadow, offset + at);
    rememberBuffer(buffer, visit.shadow, visit.me.site);
    return verdict;
}

Verdict shadowCopyEnd(const EmuBuffer *buffer, const Access *access)
{
    SiteId site = access->kind == ACCESS_READ ? COPY_READ_SITE : COPY_WRITE_SITE;
    Visit visit = {.shadow = shadowOf(buffer), .kind = access->kind, .me = {workStartSerial, site}};
    if (settledSerial < workStartSerial) return visitCells(buffer, access, &visit);
    // All earlier work is over, so there is nothing to compare with.
    size_t offset = (size_t)(access->address - buffer->start);
    fitCells(visit.shadow, offset, access->bytes);
    ShadowCell *cell = visit.shadow->cells + (offset >> visit.shadow->shift);
    for (size_t left = access->bytes >> visit.shadow->shift; left > 0; left--, cell++)
        *(access->kind == ACCESS_READ ? &cell->reader : &cell->writer) = visit.me;
    return visit.verdict;
}

void shadowCopyGaps(const EmuBuffer *target, size_t to, const EmuBuffer *source, size_t from,
                    size_t bytes)
{
    Shadow *shadow = shadowOf(target);
    fitCells(shadow, to | 1u << shadowOf(source)->shift, bytes);
    for (size_t done = 0, step = (size_t)1 << shadow->shift; done < bytes; done += step)
        if (shadowUnwritten(source, from + done, step))
            shadow->cells[(to + done) >> shadow->shift].writer.serial = 0;
}

void shadowInitialize(const EmuBuffer *buffer)
{
    Shadow *shadow = shadowOf(buffer);
    for (size_t i = 0; i < cellCount(shadow); i++) shadow->cells[i].writer.serial = WRITTEN_EARLIER;
}
