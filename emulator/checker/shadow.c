// Two serial numbers for each piece of memory find its races: its last writer, and the first reader
// that is not known to have finished.
#include "shadow.h"
#include "listeners.h"

#include <stdlib.h>
#include <string.h>

// The host writes managed and pinned memory unseen, even from inside libraries. So that memory
// starts as this byte, and counts as unwritten for as long as it holds it.
enum { UNWRITTEN_BYTE = 0xA5 };

RecentBuffer recentBuffers[RECENT_BUFFERS];

static void forgetRecentBuffers(void) { memset(recentBuffers, 0, sizeof recentBuffers); }

static void rememberBuffer(const EmuBuffer *buffer)
{
    const Watch *watch = buffer->watch;
    if (listeners || watch->cellShift == 0) return;
    RecentBuffer *slot = recentBuffers;
    while (slot < recentBuffers + RECENT_BUFFERS - 1 && slot->cells && slot->cells != watch->cells)
        slot++;
    *slot = (RecentBuffer){(uintptr_t)buffer->start, buffer->bytes, watch->cells, buffer->isShared};
}

static size_t cellCount(const EmuBuffer *buffer)
{
    const Watch *watch = buffer->watch;
    return (watch->bytes >> watch->cellShift) + 1;
}

void shadowCreate(EmuBuffer *buffer)
{
    Watch *watch = buffer->watch;
    watch->bytes = buffer->bytes;
    watch->cellShift = 2;
    watch->cells = emuNew(cellCount(buffer) * sizeof(ShadowCell));
    if (buffer->type != cudaMemoryTypeDevice && !buffer->isRegistered)
        memset(buffer->start, UNWRITTEN_BYTE, buffer->bytes);
}

static void splitCells(const EmuBuffer *buffer)
{
    Watch *watch = buffer->watch;
    if (watch->cellShift == 0) return;
    forgetRecentBuffers();
    ShadowCell *coarse = watch->cells;
    watch->cellShift = 0;
    watch->cells = emuNew(cellCount(buffer) * sizeof(ShadowCell));
    for (size_t i = 0; i < watch->bytes; i++) watch->cells[i] = coarse[i >> 2];
    free(coarse);
}

// When the numbers run out, all past launches become one.
static void restartSerials(void)
{
    for (size_t b = 0; emuBufferAt(b); b++) {
        ShadowCell *cells = ((Watch *)emuBufferAt(b)->watch)->cells;
        for (size_t i = 0; cells && i < cellCount(emuBufferAt(b)); i++)
            cells[i] = (ShadowCell){cells[i].writer ? WRITTEN_EARLIER : 0, 0};
    }
}

void shadowBeginLaunch(const EmuKernel *kernel)
{
    if (orderBeginLaunch(kernel)) restartSerials();
    forgetRecentBuffers();
}

// Only if no byte has been written: a copy of a struct reads its padding too.
bool shadowUnwritten(const EmuBuffer *buffer, size_t offset, size_t bytes)
{
    const Watch *watch = buffer->watch;
    for (size_t i = offset >> watch->cellShift; i <= (offset + bytes - 1) >> watch->cellShift; i++)
        if (watch->cells[i].writer) return false;
    if (buffer->type == cudaMemoryTypeDevice) return true;
    for (size_t i = offset; i < offset + bytes; i++)
        if ((unsigned char)buffer->start[i] != UNWRITTEN_BYTE) return false;
    return bytes >= 4 && !buffer->isRegistered; // fewer bytes match by chance too often
}

Verdict shadowAccess(const EmuBuffer *buffer, size_t offset, size_t bytes, AccessKind kind)
{
    if ((offset | bytes) & 3) splitCells(buffer);
    const Watch *watch = buffer->watch;
    uint32_t me = threadSerial();
    rememberBuffer(buffer);
    Verdict verdict = {.unwritten = kind != ACCESS_WRITE && shadowUnwritten(buffer, offset, bytes)};
    for (size_t i = offset >> watch->cellShift; i < (offset + bytes) >> watch->cellShift; i++) {
        ShadowCell *cell = &watch->cells[i];
        uint32_t rival = rivalOf(cell, kind, me, scopeOf(buffer->isShared));
        if (rival) {
            verdict.races = true;
            verdict.otherWrote = rival == cell->writer;
            verdict.other = ownerOf(rival);
        }
        noteAccess(cell, kind, me, scopeOf(buffer->isShared));
        if (kind == ACCESS_ATOMIC && !cell->writer) cell->writer = WRITTEN_EARLIER;
    }
    return verdict;
}

void shadowCopy(const EmuBuffer *target, size_t to, const EmuBuffer *source, size_t from,
                size_t bytes)
{
    if ((to | from | bytes) & 3 || (source && ((const Watch *)source->watch)->cellShift == 0))
        splitCells(target);
    const Watch *watch = target->watch;
    for (size_t done = 0, step = (size_t)1 << watch->cellShift; done < bytes; done += step) {
        bool defined = !source || !shadowUnwritten(source, from + done, step);
        watch->cells[(to + done) >> watch->cellShift].writer = defined ? WRITTEN_EARLIER : 0;
    }
}
