#include "request.h"

// An insertion sort, since the addresses mostly rise with the lanes.
int emuDistinctAddresses(const Request *request, unsigned lanes, uintptr_t *sorted)
{
    int count = 0;
    for (EMU_EACH_LANE(lane, lanes & request->lanes)) {
        uintptr_t address = request->address[lane];
        int at = count;
        while (at > 0 && sorted[at - 1] > address) at--;
        if (at > 0 && sorted[at - 1] == address) continue;
        for (int i = count++; i > at; i--) sorted[i] = sorted[i - 1];
        sorted[at] = address;
    }
    return count;
}

// How many pieces of memory of this size hold any byte that is wanted.
static uint64_t piecesTouched(const uintptr_t *sorted, int count, unsigned bytes, unsigned piece)
{
    uint64_t pieces = 0;
    for (uintptr_t counted = 0; count > 0; count--, sorted++) {
        uintptr_t first = *sorted / piece, end = (*sorted + bytes - 1) / piece + 1;
        pieces += end - (first > counted ? first : counted);
        counted = end;
    }
    return pieces;
}

static Cost costInGlobal(const Request *request, const uintptr_t *sorted, int count)
{
    uint64_t used = piecesTouched(sorted, count, request->bytes, 1);
    return (Cost){.transactions = piecesTouched(sorted, count, request->bytes, SECTOR_BYTES),
                  .idealTransactions = (used + SECTOR_BYTES - 1) / SECTOR_BYTES,
                  .usedBytes = used};
}

void emuCountWordsInBanks(const Request *request, unsigned lanes, unsigned words[BANKS])
{
    uintptr_t sorted[EMU_WARP_LANES], counted = 0;
    int count = emuDistinctAddresses(request, lanes, sorted);
    for (int i = 0; i < count; i++)
        for (uintptr_t at = sorted[i] / BANK_BYTES * BANK_BYTES; at < sorted[i] + request->bytes;
             at += BANK_BYTES) {
            words[bankOf(at)] += at > counted;
            if (at > counted) counted = at;
        }
}

static bool agreeInPairs(const Request *request, unsigned distance)
{
    for (EMU_EACH_LANE(lane, request->lanes))
        if (takesPart(request, (int)(lane ^ distance)) &&
            request->address[lane] != request->address[lane ^ distance])
            return false;
    return true;
}

// A wavefront carries 128 bytes, so wide accesses go by half or by quarter warps. A load gets twice
// as many lanes in, if every lane wants the same as its neighbour, or as the lane two away.
int emuLanesServedTogether(const Request *request)
{
    if (request->bytes <= BANK_BYTES) return EMU_WARP_LANES;
    int lanes = request->bytes <= 2 * BANK_BYTES ? EMU_WARP_LANES / 2 : EMU_WARP_LANES / 4;
    bool paired =
        request->kind == ACCESS_READ && (agreeInPairs(request, 1) || agreeInPairs(request, 2));
    return paired ? 2 * lanes : lanes;
}

static Cost costInShared(const Request *request)
{
    Cost cost = {0};
    for (int first = 0, count = emuLanesServedTogether(request); first < EMU_WARP_LANES;
         first += count) {
        unsigned words[BANKS] = {0}, most = 0;
        emuCountWordsInBanks(request, laneRange(first, count), words);
        for (int bank = 0; bank < BANKS; bank++)
            if (words[bank] > most) most = words[bank];
        emuAddCost(
            &cost,
            (Cost){.transactions = most, .idealTransactions = most > 0, .conflictDegree = most});
    }
    return cost;
}

int emuLanesAtAddress(const Request *request, uintptr_t address)
{
    int count = 0;
    for (EMU_EACH_LANE(lane, request->lanes)) count += request->address[lane] == address;
    return count;
}

Cost emuCostOf(const Request *request)
{
    uint64_t lanes = (uint64_t)__builtin_popcount(request->lanes);
    if (request->space == IN_REGISTERS) {
        uint64_t all = instructionsOf(request) + shufflesOf(request);
        return (Cost){
            .requests = 1, .transactions = all, .idealTransactions = all, .lanes = all * lanes};
    }
    uintptr_t sorted[EMU_WARP_LANES];
    int count = emuDistinctAddresses(request, request->lanes, sorted);
    Cost cost = request->space == IN_SHARED     ? costInShared(request)
                : request->space == IN_CONSTANT ? (Cost){.transactions = (uint64_t)count,
                                                         .idealTransactions = 1,
                                                         .conflictDegree = (unsigned)count}
                                                : costInGlobal(request, sorted, count);
    cost.requests = 1;
    cost.lanes = lanes;
    cost.broadcasts = request->kind == ACCESS_READ && count == 1 && lanes > 1;
    for (int i = 0; i < count && request->kind == ACCESS_ATOMIC; i++) {
        unsigned here = (unsigned)emuLanesAtAddress(request, sorted[i]);
        if (here > cost.collisionDegree) cost.turns = cost.collisionDegree = here;
    }
    return cost;
}

void emuAddCost(Cost *total, Cost more)
{
    total->requests += more.requests;
    total->transactions += more.transactions;
    total->idealTransactions += more.idealTransactions;
    total->usedBytes += more.usedBytes;
    total->lanes += more.lanes;
    total->repeats += more.repeats;
    total->broadcasts += more.broadcasts;
    total->turns += more.turns;
    if (more.collisionDegree > total->collisionDegree)
        total->collisionDegree = more.collisionDegree;
    if (more.columns > total->columns) total->columns = more.columns;
    if (more.conflictDegree > total->conflictDegree) total->conflictDegree = more.conflictDegree;
}
