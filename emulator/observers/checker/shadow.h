// Who has written, read and updated each piece of a buffer.
#pragma once

#include "happensBefore.h"
#include "knowledge.h"
#include "sites.h"

typedef struct __attribute__((packed, aligned(2))) {
    uint32_t epoch; // 0 for nobody
    SiteId site;
} AccessRecord;

// The last writer, and the first reader that is not known to have finished.
typedef struct {
    AccessRecord writer, reader;
} ShadowCell;

// Only for buffers in which threads share an element.
typedef struct {
    AccessRecord lastReader, updater, lastUpdater;
    Fact release; // all that atomics have released here
} ExtendedCell;

typedef struct {
    ShadowCell *cells; // NULL once the buffer is freed
    ExtendedCell *extended;
    size_t bytes;   // that the cells cover
    unsigned shift; // a cell covers 4 bytes, until something touches fewer
    bool hasAtomics;
    uint64_t block; // for shared memory, the one whose history this is
} Shadow;

// The checker's note on a buffer.
typedef struct {
    EmuBacktrace allocatedAt;
    Shadow shadow;
    Shadow *ofBlocks; // for shared memory: one for each slot
} ShadowState;

static inline ShadowState *shadowStateOf(const EmuBuffer *buffer)
{
    return buffer->notes[checkersIndex];
}

typedef struct {
    bool unwritten;
    AccessRecord conflict;    // that it races with
    const char *address;      // where
    bool reliesOnLockstep;    // only a volatile access puts the two in order
    bool readItFirst;         // it is the write of a += or its like
    bool conflictCameTooSoon; // the other access read this before anything had written it
} Verdict;

void shadowCreate(EmuBuffer *buffer);
void shadowDestroy(EmuBuffer *buffer);
// `kernel` is NULL for a copy.
void shadowBeginWork(const EmuKernel *kernel);
void shadowBeginBlock(int slot);
void shadowResumeBlock(int slot);
Verdict shadowAccess(const EmuBuffer *buffer, const Access *access);
// One end of the running copy.
Verdict shadowCopyEnd(const EmuBuffer *buffer, const Access *access);
// After a copy within the device: what was unwritten at the source is so at the target.
void shadowCopyGaps(const EmuBuffer *target, size_t to, const EmuBuffer *source, size_t from,
                    size_t bytes);
// The cells must fit the range. They keep the site that wrote them.
void shadowUnwrite(const EmuBuffer *buffer, size_t offset, size_t bytes);
// For a value that was there before the program began.
void shadowInitialize(const EmuBuffer *buffer);
bool shadowUnwritten(const EmuBuffer *buffer, size_t offset, size_t bytes);

// For raceDetector.c.
Shadow *shadowOf(const EmuBuffer *buffer);
void fitCells(Shadow *shadow, size_t offset, size_t bytes);
ExtendedCell *extendedCellAt(Shadow *shadow, size_t index);
void rememberBuffer(const EmuBuffer *buffer, const Shadow *shadow, SiteId site);

// Nearly every access is a correct one to a buffer that the launch has used already. The rest of
// this file settles those, as the checker's shortcuts.

typedef struct {
    uintptr_t start;
    size_t bytes;
    ShadowCell *cells;
    ExtendedCell *extended;
    unsigned shift;
    bool isShared;
    size_t unsharedBytes; // its whole words if they have a cell each and no extended cells; else 0
    size_t tileBytes; // the same for shared memory that has extended cells, and has seen no atomic
} RecentBuffer;

enum { RECENT_BUFFERS = 16 };
extern RecentBuffer recentBuffers[RECENT_BUFFERS];

static inline __attribute__((always_inline)) bool
cellPassesQuickly(const RecentBuffer *buffer, size_t index, AccessKind kind, AccessRecord me)
{
    uint32_t settled = buffer->isShared ? blockOrder->barrier : settledEpoch;
    ShadowCell *cell = &buffer->cells[index];
    ExtendedCell *extended = buffer->extended ? &buffer->extended[index] : NULL;
    if (cell->writer.epoch >= settled && cell->writer.epoch != me.epoch) return false;
    if (extended && (extended->updater.epoch >= settled || extended->lastUpdater.epoch >= settled))
        return false;
    bool hasReader = cell->reader.epoch >= settled && cell->reader.epoch != me.epoch;
    if (kind == ACCESS_WRITE) {
        if (hasReader || (extended && extended->lastReader.epoch >= settled)) return false;
        cell->writer = me;
    } else if (!cell->writer.epoch) {
        return false;
    } else if (!hasReader) {
        cell->reader = me;
    } else {
        bool mayBeOver = buffer->isShared
                             ? blockOrder->hasSyncedSinceBarrier
                             : blockOrder->hasSynced || cell->reader.epoch < workStartEpoch;
        if (mayBeOver || !extended) return false;
        extended->lastReader = me;
    }
    return true;
}

// What a tiled kernel mostly does: many threads read a word that was written before the barrier.
static inline __attribute__((always_inline)) bool tileReadPassesQuickly(const RecentBuffer *buffer,
                                                                        size_t index, SiteId site)
{
    ShadowCell *cell = &buffer->cells[index];
    uint32_t barrier = blockOrder->barrier, me = threadEpoch();
    if (!cell->writer.epoch || cell->writer.epoch >= barrier || blockOrder->hasSyncedSinceBarrier)
        return false;
    bool hasReader = cell->reader.epoch >= barrier && cell->reader.epoch != me;
    AccessRecord *record = hasReader ? &buffer->extended[index].lastReader : &cell->reader;
    record->epoch = me;
    record->site = site;
    return true;
}

// These two take a plain read or write, and are false if it takes more to judge. The first is for
// a whole word: of a tile, or of memory that threads have not shared so far.
static inline __attribute__((always_inline)) bool
wordPassesQuickly(uintptr_t address, AccessKind kind, const void *caller)
{
    SiteId site = quickSiteOf(caller, kind);
    const RecentBuffer *buffer = &recentBuffers[siteTable[site].recent];
    size_t offset = address - buffer->start;
    if (site == NO_SITE || offset % 4) return false;
    if (offset >= buffer->unsharedBytes)
        return kind == ACCESS_READ && offset < buffer->tileBytes &&
               tileReadPassesQuickly(buffer, offset / 4, site);
    ShadowCell *cell = &buffer->cells[offset / 4];
    uint32_t writer = cell->writer.epoch, settled = settledEpoch;
    if (writer >= settled || cell->reader.epoch >= settled || (kind == ACCESS_READ && !writer))
        return false;
    AccessRecord *record = kind == ACCESS_READ ? &cell->reader : &cell->writer;
    record->epoch = threadEpoch();
    record->site = site;
    return true;
}

static inline __attribute__((always_inline)) bool
shadowPassesQuickly(uintptr_t address, size_t bytes, AccessKind kind, const void *caller)
{
    AccessRecord me = {threadEpoch(), quickSiteOf(caller, kind)};
    const RecentBuffer *buffer = &recentBuffers[siteTable[me.site].recent];
    size_t offset = address - buffer->start;
    if (me.site == NO_SITE || offset >= buffer->bytes || bytes > buffer->bytes - offset ||
        (offset | bytes) & ((1u << buffer->shift) - 1))
        return false;
    size_t index = offset >> buffer->shift, end = (offset + bytes) >> buffer->shift;
    do
        if (!cellPassesQuickly(buffer, index, kind, me)) return false;
    while (++index < end);
    return true;
}
