// What a launch has touched of each buffer in global memory, sector by sector.
#pragma once

#include "../request.h"

// Atomics and loads are followed apart.
typedef enum { BY_LOADS, BY_ATOMICS, USES } Use;

typedef struct {
    uint32_t block;                               // the last that came here, from 1
    uint32_t blockBytes[USES], launchBytes[USES]; // a bit for each byte that was used
    uint32_t turns;                               // of atomics; only a line's first sector has them
    uint32_t usedAtFill; // how many sectors had come into the L1 cache when it was last used
    uint8_t warp;        // that used it
    bool isInL1, isInL2, isDirty;
} Sector;

typedef struct {
    uint64_t bytes;      // that lanes asked for, again and again
    uint64_t blockBytes; // counting each once for each block
    uint64_t distinctBytes;
} Usage;

enum { HEAT_ELEMENTS = 1 << 16 };

typedef struct Footprint {
    EmuBuffer buffer; // as it was then
    char names[64];   // for the buffer's name, if it holds several arrays
    unsigned elementBytes;
    Usage usage[USES];
    uint64_t storedBytes; // in whole sectors
    uint64_t writer;      // the launch that had last written the buffer, from 1; 0 for the host
    uint32_t *heat;       // the loads of each of the first HEAT_ELEMENTS; NULL if there were none
    size_t width;         // of a row, as the first block's loads suggest it; else 0
    struct SectorPage *pages;
    struct Footprint *next;
} Footprint;

// Its place among a buffer's notes.
extern int emuProfilersIndex;

Footprint *emuFootprintOf(EmuBuffer *buffer, unsigned accessBytes);
// NULL outside the buffer.
Sector *emuSectorAt(Footprint *footprint, uintptr_t address);
void emuNoteUse(Footprint *footprint, Use use, uintptr_t address, unsigned bytes, unsigned lanes);
void emuFootprintsBeginBlock(void);
void emuNoteCopy(const void *to, const void *from, size_t bytes);
// Those of the launch that has ended, in the order of their first use. They keep no sectors.
Footprint *emuTakeFootprints(void);
void emuFreeFootprints(Footprint *list);
