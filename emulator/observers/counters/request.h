// One load or store by one warp, and what it costs. The rules are those of an H100.
#pragma once

#include "../../instrument/observer.h"

enum { SECTOR_BYTES = 32, LINE_BYTES = 128, BANKS = 32, BANK_BYTES = 4, WIDEST_ACCESS = 16 };

// Arithmetic is counted as a request too, which goes to no memory.
typedef enum { IN_GLOBAL, IN_SHARED, IN_CONSTANT, IN_TEXTURE, IN_REGISTERS } Space;

typedef struct {
    unsigned lanes; // a bit for each that takes part
    unsigned bytes; // for each lane
    AccessKind kind;
    AccessManner manner;
    Space space;
    uintptr_t address[EMU_WARP_LANES];
} Request;

// A transaction is a sector of global memory, a wavefront of shared memory, one address of constant
// memory, or an instruction of arithmetic.
typedef struct {
    uint64_t requests, transactions;
    uint64_t idealTransactions; // if the same data lay as well as it could
    uint64_t usedBytes;         // of the sectors
    uint64_t lanes;             // that took part; for arithmetic, in each instruction
    uint64_t broadcasts;        // loads in which several lanes all want one address
    uint64_t repeats;           // loads that nvcc would keep in a register
    uint64_t turns;             // of atomics: for each request, the most lanes at one address
    unsigned conflictDegree;    // the most words that one bank had to give at once
    unsigned collisionDegree;   // the most turns of one request
    unsigned columns;           // of a shared array with rows: how far into a row it reaches
} Cost;

// What stands in the place of an address, for arithmetic.
enum { SHUFFLES_SHIFT = 32 };
static inline unsigned instructionsOf(const Request *request)
{
    return (uint32_t)request->address[__builtin_ctz(request->lanes)];
}
static inline unsigned shufflesOf(const Request *request)
{
    return (unsigned)(request->address[__builtin_ctz(request->lanes)] >> SHUFFLES_SHIFT);
}

Cost emuCostOf(const Request *request);
void emuAddCost(Cost *total, Cost more);

static inline uint64_t wastedTransactions(Cost cost)
{
    return cost.transactions - cost.idealTransactions;
}

static inline bool takesPart(const Request *request, int lane)
{
    return request->lanes >> lane & 1;
}

// Whether some lane between the first and the last is missing.
static inline bool hasGaps(unsigned lanes)
{
    unsigned packed = lanes >> __builtin_ctz(lanes);
    return (packed & (packed + 1)) != 0;
}

static inline unsigned bankOf(uintptr_t address) { return address / BANK_BYTES % BANKS; }

// Fills `sorted` with the different addresses of these lanes, and returns their number.
int emuDistinctAddresses(const Request *request, unsigned lanes, uintptr_t *sorted);
int emuLanesAtAddress(const Request *request, uintptr_t address);
// Counts the different words that these lanes want from each bank.
void emuCountWordsInBanks(const Request *request, unsigned lanes, unsigned words[BANKS]);
// How many neighbouring lanes shared memory serves together.
int emuLanesServedTogether(const Request *request);

static inline unsigned laneRange(int first, int count)
{
    return (unsigned)(((1ull << count) - 1) << first);
}
