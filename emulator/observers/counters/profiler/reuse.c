// How often a kernel loads each element of its arrays.
#include "profiler.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_ROWS = 8 };
static const double LEAST_SHOWN = 1.1, LEAST_WORTH_A_TILE = 3;

static double loadsOfEach(const Footprint *footprint)
{
    return ratio(footprint->usage[BY_LOADS].bytes, footprint->usage[BY_LOADS].distinctBytes);
}

double emuLoadsInBlock(const Footprint *footprint)
{
    return ratio(footprint->usage[BY_LOADS].bytes, footprint->usage[BY_LOADS].blockBytes);
}

static uint64_t repeatedBytes(const Footprint *footprint)
{
    return footprint->usage[BY_LOADS].bytes - footprint->usage[BY_LOADS].distinctBytes;
}

// A kernel that works in place, as a tree does, loads new values each time. And one value that all
// threads read is no more than a parameter.
static bool isReused(const Profile *profile, const Footprint *footprint)
{
    for (const Line *line = profile->lines; line < profile->lines + profile->lineCount; line++)
        if (line->example.request.kind != ACCESS_READ &&
            line->example.buffer.start == footprint->buffer.start)
            return false;
    return loadsOfEach(footprint) >= LEAST_SHOWN &&
           footprint->usage[BY_LOADS].distinctBytes > footprint->elementBytes;
}

// Of two that are alike, the compiler may load either first, so the name decides.
static bool comesFirst(const Footprint *a, const Footprint *b)
{
    if (repeatedBytes(a) != repeatedBytes(b)) return repeatedBytes(a) > repeatedBytes(b);
    int order = strcmp(bufferName(&a->buffer), bufferName(&b->buffer));
    return order ? order < 0 : (uintptr_t)a < (uintptr_t)b;
}

// The most reused array after `last`, which may be NULL; or NULL.
static const Footprint *nextReused(const Profile *profile, const Footprint *last)
{
    const Footprint *next = NULL;
    for (const Footprint *each = profile->footprints; each; each = each->next)
        if (isReused(profile, each) && (!last || comesFirst(last, each)) &&
            (!next || comesFirst(each, next)))
            next = each;
    return next;
}

void emuWriteReuse(FILE *out, const Profile *profile, bool isBrief)
{
    const Footprint *worst = nextReused(profile, NULL), *each = worst;
    if (!worst) return;
    fputs("  reuse                    elements  loads of each  within a block\n", out);
    for (int rows = 0; each && rows < MOST_ROWS; rows++, each = nextReused(profile, each))
        fprintf(out, "  %-21.21s %11" PRIu64 " %14s %15s\n", bufferName(&each->buffer),
                (each->usage[BY_LOADS].distinctBytes + each->elementBytes - 1) / each->elementBytes,
                emuNumberFragment(loadsOfEach(each)).text,
                emuNumberFragment(emuLoadsInBlock(each)).text);
    if (worst->heat && !isBrief) emuDrawHeat(out, worst);
}

// Lanes that load one address together share a request already. And a tile cannot hold what the
// data choose, or save much on an array that takes few of the sectors.
static bool gainsByTile(const Profile *profile, const Footprint *footprint)
{
    Cost own = {0};
    for (const Line *line = profile->lines; line < profile->lines + profile->lineCount; line++)
        if (line->example.buffer.start == footprint->buffer.start) emuAddCost(&own, line->cost);
    double together = 2 * own.broadcasts > own.requests ? ratio(own.lanes, own.requests) : 1;
    return emuLoadsInBlock(footprint) >= LEAST_WORTH_A_TILE * together &&
           !emuIsGathered(profile, &footprint->buffer) &&
           8 * own.transactions >= emuTotalCost(profile, IN_GLOBAL, ACCESS_READ).transactions;
}

Advice emuAdviceOnReuse(const Profile *profile)
{
    Advice advice = {"", ""};
    const Footprint *worst = nextReused(profile, NULL);
    while (worst && !gainsByTile(profile, worst)) worst = nextReused(profile, worst);
    if (!worst || profile->estimate.cycles[BY_L1] < profile->estimate.cycles[BY_MEMORY])
        return advice;
    SAY(why,
        "Each element of %.40s is loaded %s times. The cache answers most of those loads, but even "
        "so "
        "they take longer than it takes to fetch the data from memory.",
        bufferName(&worst->buffer), emuNumberFragment(loadsOfEach(worst)).text);
    SAY(help, "Load each element once for the block, into a tile in shared memory. Or let each "
              "thread work "
              "out several results from the values that it has loaded.");
    return advice;
}
