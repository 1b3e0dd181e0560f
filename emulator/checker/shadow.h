// Who last wrote, and who first read, each piece of a buffer.
#pragma once

#include "order.h"

typedef struct {
    uint32_t writer, reader; // threads' serial numbers; 0 for nobody
} ShadowCell;

// A buffer's `watch`.
typedef struct {
    EmuTrace allocatedAt;
    size_t bytes;       // that the cells cover
    ShadowCell *cells;  // NULL once it is freed
    unsigned cellShift; // a cell covers 4 bytes, until something touches fewer
} Watch;

typedef struct {
    bool unwritten, races, otherWrote;
    ThreadPlace other; // that it races with
} Verdict;

void shadowCreate(EmuBuffer *buffer);
void shadowBeginLaunch(const EmuKernel *kernel);
Verdict shadowAccess(const EmuBuffer *buffer, size_t offset, size_t bytes, AccessKind kind);
// `source` is NULL if all the bytes are now defined.
void shadowCopy(const EmuBuffer *target, size_t to, const EmuBuffer *source, size_t from,
                size_t bytes);
bool shadowUnwritten(const EmuBuffer *buffer, size_t offset, size_t bytes);

// Nearly every access is a correct one to a buffer that the launch has used already. The rest of
// this file settles those inside the hook, which halves the checker's cost.

typedef struct {
    uintptr_t start;
    size_t bytes;
    ShadowCell *cells;
    bool isShared;
} RecentBuffer;

enum { RECENT_BUFFERS = 8 };
extern RecentBuffer recentBuffers[RECENT_BUFFERS];

// Which earlier accesses of this launch may be over.
typedef enum { ALL_UNORDERED, ORDERED_IN_BLOCK, PRIVATE_TO_BLOCK } Scope;

static inline Scope scopeOf(bool isShared)
{
    return isShared ? PRIVATE_TO_BLOCK : blockOrder->hasMet ? ORDERED_IN_BLOCK : ALL_UNORDERED;
}

static inline bool isRival(uint32_t serial, uint32_t me, Scope scope)
{
    return serial >= launchStart && serial != me &&
           (scope == ALL_UNORDERED || !comesBefore(serial, scope == PRIVATE_TO_BLOCK));
}

// The serial number of a thread that races with this access; 0 if there is none.
static inline uint32_t rivalOf(const ShadowCell *cell, AccessKind kind, uint32_t me, Scope scope)
{
    if (isRival(cell->writer, me, scope)) return cell->writer;
    return kind == ACCESS_WRITE && isRival(cell->reader, me, scope) ? cell->reader : 0;
}

// An atomic counts as a read: it clashes with plain writes alone.
static inline void noteAccess(ShadowCell *cell, AccessKind kind, uint32_t me, Scope scope)
{
    if (kind == ACCESS_WRITE)
        cell->writer = me;
    else if (!isRival(cell->reader, me, scope))
        cell->reader = me;
}

// False if it takes more to judge. Unless `thorough`, that includes all that takes a call.
static inline __attribute__((always_inline)) bool
shadowPassesQuickly(uintptr_t address, size_t bytes, AccessKind kind, bool thorough)
{
    const RecentBuffer *buffer = recentBuffers;
    while (address - buffer->start >= buffer->bytes)
        if (++buffer == recentBuffers + RECENT_BUFFERS) return false;
    size_t offset = address - buffer->start;
    if ((offset | bytes) & 3 || bytes > buffer->bytes - offset) return false;
    if (!thorough && (buffer->isShared || blockOrder->hasMet)) return false;
    uint32_t me = threadSerial();
    Scope scope = thorough ? scopeOf(buffer->isShared) : ALL_UNORDERED;
    for (ShadowCell *cell = buffer->cells + offset / 4, *end = cell + bytes / 4; cell < end;
         cell++) {
        if (rivalOf(cell, kind, me, scope) || (kind != ACCESS_WRITE && !cell->writer)) return false;
        noteAccess(cell, kind, me, scope);
    }
    return true;
}
