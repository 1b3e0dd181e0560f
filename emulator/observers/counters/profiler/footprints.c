#include "footprints.h"

#include <stdlib.h>

enum { PAGE_SECTORS = 512, PAGE_BYTES = PAGE_SECTORS * SECTOR_BYTES };

// Most kernels sweep through their data once. A page whose sectors are then all alike is folded
// into one of them, so that memory does not grow with the data.
typedef struct SectorPage {
    Sector *sectors;
    Sector folded;
    int visited; // of its sectors; it is folded only the first time that it gets there
    struct SectorPage *nextFull;
} SectorPage;

int emuProfilersIndex;

static SectorPage *fullPages;

static Footprint *footprints, **endOfFootprints = &footprints;
static uint32_t block;

static size_t pageCount(const Footprint *footprint)
{
    return footprint->buffer.bytes / PAGE_BYTES + 1;
}

// The runtime frees a buffer's note, so that only points to the footprint.
typedef struct {
    Footprint *footprint; // of the running launch
    uint64_t writer;
} Note;

void emuNoteCopy(const void *to, const void *from, size_t bytes)
{
    (void)from;
    const EmuBuffer *buffer = emuBufferNear(to);
    Note *note = buffer && bytes ? buffer->notes[emuProfilersIndex] : NULL;
    if (note) note->writer = 0;
}

Footprint *emuFootprintOf(EmuBuffer *buffer, unsigned accessBytes)
{
    if (!buffer->notes[emuProfilersIndex]) buffer->notes[emuProfilersIndex] = emuNew(sizeof(Note));
    Note *note = buffer->notes[emuProfilersIndex];
    if (note->footprint) return note->footprint;
    Footprint *footprint = note->footprint = *endOfFootprints = emuNew(sizeof *footprint);
    footprint->writer = note->writer;
    endOfFootprints = &footprint->next;
    footprint->buffer = *buffer;
    footprint->elementBytes = buffer->elements.bytes ? buffer->elements.bytes : accessBytes;
    footprint->pages = emuNew(pageCount(footprint) * sizeof *footprint->pages);
    return footprint;
}

Sector *emuSectorAt(Footprint *footprint, uintptr_t address)
{
    size_t offset = address - (uintptr_t)footprint->buffer.start / LINE_BYTES * LINE_BYTES;
    if (offset / PAGE_BYTES >= pageCount(footprint)) return NULL;
    SectorPage *page = &footprint->pages[offset / PAGE_BYTES];
    if (!page->sectors) {
        page->sectors = emuNew(PAGE_SECTORS * sizeof *page->sectors);
        for (int i = 0; page->folded.block && i < PAGE_SECTORS; i++)
            page->sectors[i] = page->folded;
    }
    Sector *sector = &page->sectors[offset % PAGE_BYTES / SECTOR_BYTES];
    if (sector->block == 0 && ++page->visited == PAGE_SECTORS) {
        page->nextFull = fullPages;
        fullPages = page;
    }
    if (sector->block != block) {
        sector->block = block;
        sector->blockBytes[BY_LOADS] = sector->blockBytes[BY_ATOMICS] = 0;
        sector->isInL1 = false;
    }
    return sector;
}

static uint64_t addBits(uint32_t *known, uint32_t bits)
{
    uint32_t added = bits & ~*known;
    *known |= bits;
    return added ? (uint64_t)__builtin_popcount(added) : 0;
}

// A struct's element counts as loaded when its first byte is.
static void addHeat(Footprint *footprint, size_t offset, unsigned bytes, unsigned lanes)
{
    size_t size = footprint->elementBytes;
    if (offset >= HEAT_ELEMENTS * size) return;
    if (!footprint->heat) footprint->heat = emuNew(HEAT_ELEMENTS * sizeof *footprint->heat);
    for (size_t i = (offset + size - 1) / size; i * size < offset + bytes && i < HEAT_ELEMENTS; i++)
        footprint->heat[i] += lanes;
}

void emuNoteUse(Footprint *footprint, Use use, uintptr_t address, unsigned bytes, unsigned lanes)
{
    Sector *sector = emuSectorAt(footprint, address);
    if (!sector) return;
    uint32_t bits = (uint32_t)(((1ull << bytes) - 1) << address % SECTOR_BYTES);
    Usage *usage = &footprint->usage[use];
    usage->bytes += (uint64_t)bytes * lanes;
    usage->blockBytes += addBits(&sector->blockBytes[use], bits);
    usage->distinctBytes += addBits(&sector->launchBytes[use], bits);
    if (use == BY_LOADS)
        addHeat(footprint, address - (uintptr_t)footprint->buffer.start, bytes, lanes);
}

// A block that takes a piece of a matrix loads runs of elements, one from each row.
static size_t widthOf(const uint32_t *heat)
{
    size_t first = 0, width = 0, runs = 0;
    for (size_t i = 0; i < HEAT_ELEMENTS && runs < 3; i++) {
        if (!heat[i] || (i > 0 && heat[i - 1])) continue;
        if (runs == 2 && i - first != 2 * width) return 0;
        if (runs == 1) width = i - first;
        if (runs++ == 0) first = i;
    }
    return runs == 3 ? width : 0;
}

// In what outlasts a block.
static bool areAlike(const Sector *a, const Sector *b)
{
    return a->launchBytes[BY_LOADS] == b->launchBytes[BY_LOADS] &&
           a->launchBytes[BY_ATOMICS] == b->launchBytes[BY_ATOMICS] && a->turns == b->turns &&
           a->isInL2 == b->isInL2 && a->isDirty == b->isDirty;
}

static void fold(SectorPage *page)
{
    for (int i = 1; i < PAGE_SECTORS; i++)
        if (!areAlike(&page->sectors[i], page->sectors)) return;
    page->folded = page->sectors[0];
    free(page->sectors);
    page->sectors = NULL;
}

void emuFootprintsBeginBlock(void)
{
    for (; fullPages; fullPages = fullPages->nextFull) fold(fullPages);
    for (Footprint *each = footprints; each && block == 1; each = each->next)
        if (each->heat) each->width = widthOf(each->heat);
    block++;
}

Footprint *emuTakeFootprints(void)
{
    static uint64_t launches;
    Footprint *taken = footprints;
    launches++;
    for (Footprint *each = taken; each; each = each->next) {
        for (size_t i = 0; i < pageCount(each); i++) free(each->pages[i].sectors);
        free(each->pages);
        *(Note *)each->buffer.notes[emuProfilersIndex] =
            (Note){NULL, each->storedBytes ? launches : each->writer};
    }
    footprints = NULL;
    endOfFootprints = &footprints;
    fullPages = NULL;
    block = 0;
    return taken;
}

void emuFreeFootprints(Footprint *list)
{
    for (Footprint *next; list; list = next) {
        next = list->next;
        free(list->heat);
        free(list);
    }
}
