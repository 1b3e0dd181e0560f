#include "merging.h"

enum { REMEMBERED = 16 };

// A warp's last loads since it wrote anything.
static struct {
    Request loads[REMEMBERED];
    unsigned count;
} warps[EMU_BLOCK_WARPS];

void emuForgetLoads(unsigned warp) { warps[warp].count = 0; }

// Whether each lane wants what lies so many bytes after its earlier load, in the same 16.
static bool follows(const Request *request, const Request *earlier, unsigned bytes)
{
    if (request->lanes & ~earlier->lanes || request->bytes != earlier->bytes) return false;
    uintptr_t phase = request->address[__builtin_ctz(request->lanes)] % WIDEST_ACCESS;
    for (EMU_EACH_LANE(lane, request->lanes))
        if (request->address[lane] != earlier->address[lane] + bytes ||
            (bytes && request->address[lane] % WIDEST_ACCESS != phase))
            return false;
    return phase >= bytes;
}

Merging emuMergingOf(const Request *request, unsigned warp)
{
    if (request->kind != ACCESS_READ || request->manner != MANNER_PLAIN) {
        emuForgetLoads(warp);
        return STANDS_ALONE;
    }
    Merging merging = STANDS_ALONE;
    for (unsigned i = 0; i < warps[warp].count && i < REMEMBERED && !merging; i++) {
        const Request *earlier = &warps[warp].loads[i];
        if (follows(request, earlier, 0))
            merging = REPEATS_LOAD;
        else if (request->space == IN_SHARED && request->bytes == BANK_BYTES &&
                 follows(request, earlier, BANK_BYTES))
            merging = WIDENS_LOAD;
    }
    warps[warp].loads[warps[warp].count++ % REMEMBERED] = *request;
    return merging;
}
