// Compares an access with the earlier ones to the same cells, and leaves its own mark there.
#include "fences.h"
#include "shadow.h"

// One access on its way through the cells.
typedef struct {
    Shadow *shadow;
    AccessKind kind;
    AccessManner manner;
    AccessRecord me;
    uint32_t releasesUnder; // if it comes after a fence, the epoch before that
    const char *address;
    Verdict verdict;
} Visit;

static bool isUnordered(const Visit *visit, AccessRecord record)
{
    return record.epoch >= settledEpoch && record.epoch != visit->me.epoch &&
           !happensBefore(record.epoch);
}

static void compareWith(Visit *visit, AccessRecord record)
{
    Verdict *verdict = &visit->verdict;
    if ((verdict->conflict.epoch && !verdict->reliesOnLockstep) || !isUnordered(visit, record))
        return;
    verdict->conflict = record;
    verdict->address = visit->address;
    verdict->reliesOnLockstep =
        (visit->manner == MANNER_VOLATILE || siteTable[record.site].isVolatile) &&
        happensBeforeInLockstep(record.epoch);
}

// To watch an atomic's result through volatile, or to peek before an atomic, is no race in a
// launch.
static bool toleratesAtomics(SiteId reader, uint32_t otherEpoch)
{
    return otherEpoch >= workStartEpoch &&
           (siteTable[reader].isVolatile || siteTable[reader].peeks);
}

static void visitRead(Visit *visit, size_t index)
{
    ShadowCell *cell = &visit->shadow->cells[index];
    compareWith(visit, cell->writer);
    if (visit->shadow->extended) {
        const ExtendedCell *extended = &visit->shadow->extended[index];
        if (visit->manner == MANNER_VOLATILE) acquireFlag(extended->release);
        if (!toleratesAtomics(visit->me.site, extended->updater.epoch)) {
            compareWith(visit, extended->updater);
            compareWith(visit, extended->lastUpdater);
        }
    }
    *(isUnordered(visit, cell->reader) ? &extendedCellAt(visit->shadow, index)->lastReader
                                       : &cell->reader) = visit->me;
}

static void visitWrite(Visit *visit, size_t index)
{
    ShadowCell *cell = &visit->shadow->cells[index];
    compareWith(visit, cell->writer);
    compareWith(visit, cell->reader);
    visit->verdict.conflictCameTooSoon |= !cell->writer.epoch;
    if (visit->shadow->extended) {
        const ExtendedCell *extended = &visit->shadow->extended[index];
        compareWith(visit, extended->lastReader);
        compareWith(visit, extended->updater);
        compareWith(visit, extended->lastUpdater);
        visit->verdict.readItFirst |= extended->lastReader.epoch == visit->me.epoch;
    }
    cell->writer = visit->me;
}

static void visitAtomic(Visit *visit, size_t index)
{
    ShadowCell *cell = &visit->shadow->cells[index];
    ExtendedCell *extended = extendedCellAt(visit->shadow, index);
    AccessRecord readers[] = {cell->reader, extended->lastReader}, me = visit->me;
    visit->shadow->hasAtomics = true;
    acquireFlag(extended->release);
    compareWith(visit, cell->writer);
    for (int i = 0; i < 2; i++)
        if (visit->manner == MANNER_COMPARING && readers[i].epoch == me.epoch)
            siteTable[readers[i].site].peeks = true;
    for (int i = 0; i < 2; i++)
        if (!toleratesAtomics(readers[i].site, readers[i].epoch)) compareWith(visit, readers[i]);
    if (visit->releasesUnder) {
        extended->release = releaseFlag(extended->release);
        me.epoch = visit->releasesUnder; // so whoever acquires this knows the atomic itself too
    }
    *(isUnordered(visit, extended->updater) ? &extended->lastUpdater : &extended->updater) = me;
    if (!cell->writer.epoch) cell->writer.epoch = WRITTEN_EARLIER;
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
    AccessRecord *writer = &shadow->cells[offset >> shadow->shift].writer;
    if (!writer->epoch) writer->epoch = WRITTEN_EARLIER;
}

Verdict shadowAccess(const EmuBuffer *buffer, const Access *access)
{
    size_t offset = (size_t)(access->address - buffer->start);
    Visit visit = {.shadow = shadowOf(buffer),
                   .kind = access->kind,
                   .manner = access->manner,
                   .me = {threadEpoch(), siteOfAccess(access)}};
    if (access->kind != ACCESS_WRITE)
        visit.verdict.unwritten = shadowUnwritten(buffer, offset, access->bytes);
    // A volatile store after a fence raises a flag, just as an atomic does.
    if (access->kind == ACCESS_ATOMIC || (access->kind == ACCESS_WRITE && access->manner))
        visit.releasesUnder = epochBeforeFence();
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
    Visit visit = {.shadow = shadowOf(buffer), .kind = access->kind, .me = {workStartEpoch, site}};
    if (settledEpoch < workStartEpoch) return visitCells(buffer, access, &visit);
    // All earlier work is over, so there is nothing to compare with.
    size_t offset = (size_t)(access->address - buffer->start);
    fitCells(visit.shadow, offset, access->bytes);
    ShadowCell *cell = visit.shadow->cells + (offset >> visit.shadow->shift);
    for (size_t left = access->bytes >> visit.shadow->shift; left > 0; left--, cell++)
        *(access->kind == ACCESS_READ ? &cell->reader : &cell->writer) = visit.me;
    return visit.verdict;
}
