// Who has written, read and updated each piece of a buffer.
#pragma once

#include "order.h"
#include "sites.h"

typedef struct __attribute__((packed, aligned(2))) {
    uint32_t serial; // 0 for nobody
    SiteId site;
} Mark;

// The last writer, and the first reader that is not known to have finished.
typedef struct {
    Mark writer, reader;
} ShadowCell;

// Only for buffers in which threads share an element.
typedef struct {
    Mark lastReader, updater, lastUpdater;
    uint32_t release; // the latest that an atomic made here
} CrowdCell;

typedef struct {
    ShadowCell *cells; // NULL once the buffer is freed
    CrowdCell *crowd;
    size_t bytes;   // that the cells cover
    unsigned shift; // a cell covers 4 bytes, until something touches fewer
    uint64_t block; // for shared memory, the one whose history this is
} Shadow;

// A buffer's `watch`.
typedef struct {
    EmuTrace allocatedAt;
    Shadow shadow;
    Shadow *ofBlocks; // for shared memory: one for each slot
} Watch;

typedef struct {
    bool unwritten;
    Mark rival;           // that it races with
    const char *address;  // where
    bool reliesOnStep;    // only a volatile access puts the two in order
    bool readItFirst;     // it is the write of a += or its like
    bool rivalCameTooSoon; // the rival read this before anything had written it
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
// For a value that was there before the program began.
void shadowInitialize(const EmuBuffer *buffer);
bool shadowUnwritten(const EmuBuffer *buffer, size_t offset, size_t bytes);

// Nearly every access is a correct one to a buffer that the launch has used already. The rest of
// this file settles those inside the hook.

typedef struct {
    uintptr_t start;
    size_t bytes;
    ShadowCell *cells;
    CrowdCell *crowd;
    unsigned shift;
    bool isShared;
} RecentBuffer;

enum { RECENT_BUFFERS = 12 };
extern RecentBuffer recentBuffers[RECENT_BUFFERS];

static inline __attribute__((always_inline)) bool
cellPassesQuickly(const RecentBuffer *buffer, size_t index, AccessKind kind, Mark me)
{
    uint32_t settled = buffer->isShared ? blockOrder->barrier : settledSerial;
    ShadowCell *cell = &buffer->cells[index];
    CrowdCell *crowd = buffer->crowd ? &buffer->crowd[index] : NULL;
    if (cell->writer.serial >= settled && cell->writer.serial != me.serial) return false;
    if (crowd && (crowd->updater.serial >= settled || crowd->lastUpdater.serial >= settled))
        return false;
    bool hasReader = cell->reader.serial >= settled && cell->reader.serial != me.serial;
    if (kind == ACCESS_WRITE) {
        if (hasReader || (crowd && crowd->lastReader.serial >= settled)) return false;
        cell->writer = me;
    } else if (!cell->writer.serial) {
        return false;
    } else if (!hasReader) {
        cell->reader = me;
    } else {
        bool mayBeOver = buffer->isShared ? blockOrder->hasMetSinceBarrier
                                          : blockOrder->hasMet || cell->reader.serial < workStartSerial;
        if (mayBeOver || !crowd) return false;
        crowd->lastReader = me;
    }
    return true;
}

// For a plain read or write. False if it takes more to judge.
static inline __attribute__((always_inline)) bool
shadowPassesQuickly(uintptr_t address, size_t bytes, AccessKind kind, const void *caller)
{
    const RecentBuffer *buffer = recentBuffers;
    while (address - buffer->start >= buffer->bytes)
        if (++buffer == recentBuffers + RECENT_BUFFERS) return false;
    size_t offset = address - buffer->start, first = offset >> buffer->shift;
    if ((offset | bytes) & ((1u << buffer->shift) - 1) || bytes > buffer->bytes - offset)
        return false;
    Mark me = {threadSerial(), quickSiteOf(caller, kind)};
    if (me.site == NO_SITE || !cellPassesQuickly(buffer, first, kind, me)) return false;
    for (size_t i = 1; i < bytes >> buffer->shift; i++)
        if (!cellPassesQuickly(buffer, first + i, kind, me)) return false;
    return true;
}
