// What is wasteful in a kernel: single lines, atomics that collide, loads that repeat, and lanes
// that idle.
#include "profiler.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_EXPLAINED = 3, LEAST_ATOMICS_ON_ONE = 16, LONG_LOOP = 256, FEW_THREADS = 1 << 14 };

static void writeAdvice(FILE *out, const Advice *advice)
{
    emuWriteWrapped(out, "Why:", advice->why);
    if (*advice->help) emuWriteWrapped(out, "Help:", advice->help);
}

static void writePlace(FILE *out, const Profile *profile, const Example *example)
{
    bool bracketed = profile->grid.y > 1 || profile->grid.z > 1;
    fprintf(
        out, " warp %u of block %s%s%s:\n", example->warp, bracketed ? "(" : "",
        emuJoinedFragment(indexOfPosition(example->block, profile->grid), profile->grid, ", ").text,
        bracketed ? ")" : "");
}

static bool matters(const Profile *profile, Limit limit)
{
    return 2 * profile->estimate.cycles[limit] >= emuCostOfEstimate(&profile->estimate);
}

static Advice adviceOnGlobalAtomics(const Profile *profile, const Line *line)
{
    Advice advice = {"", ""};
    const Footprint *footprint = emuFootprintIn(profile, &line->example.buffer);
    if (!footprint || !matters(profile, BY_COLLISIONS)) return advice;
    Usage usage = footprint->usage[BY_ATOMICS];
    uint64_t addresses = usage.distinctBytes / line->example.request.bytes;
    if (ratio(usage.bytes, usage.distinctBytes) < LEAST_ATOMICS_ON_ONE) return advice;
    SAY(why,
        "%" PRIu64 " atomics go to %" PRIu64 " address%s of global memory, where they take turns.",
        usage.bytes / line->example.request.bytes, addresses, addresses == 1 ? "" : "es");
    if (usage.bytes == usage.blockBytes)
        SAY(help, "Give each block more elements, so that fewer blocks come here.");
    else if (usage.blockBytes <= volumeOf(profile->grid) * line->example.request.bytes)
        SAY(help,
            "Combine a block's values first, with shuffles or in a copy of %.40s in shared memory, "
            "and then make one atomic for the block.",
            arrayName(line));
    else if (usage.distinctBytes <= EMU_SHARED_BYTES)
        SAY(help,
            "Let each block count many elements in a copy of %.40s in shared memory, and add that "
            "copy at its end.",
            arrayName(line));
    return advice;
}

static Advice adviceOnSharedAtomics(const Profile *profile, const Line *line)
{
    Advice advice = {"", ""};
    if (!collides(line)) return emuAdviceFor(profile, line);
    SAY(why, "On average %s lanes of a warp go to one address, where they take turns.",
        emuNumberFragment(ratio(line->cost.turns, line->cost.requests)).text);
    if (line->example.request.manner == MANNER_COUNTING)
        SAY(why,
            "On average %s lanes of a warp go to one address. Since each adds 1, an H100 serves "
            "them together.",
            emuNumberFragment(ratio(line->cost.turns, line->cost.requests)).text);
    else if (line->example.buffer.bytes == line->example.request.bytes)
        SAY(help,
            "Combine a warp's values first, with shuffles, and let one lane make the atomic.");
    return advice;
}

// A[i], B[i] and C[i] on one line are wasteful for one reason, which is given once.
static bool explainWorstLines(FILE *out, const Profile *profile, int most)
{
    struct {
        const char *location;
        Advice advice;
    } given[MOST_EXPLAINED];
    int count = 0;
    for (int i = 0; i < profile->lineCount && count < most; i++) {
        const Line *line = &profile->lines[i];
        bool isAtomic = line->example.request.kind == ACCESS_ATOMIC;
        Advice advice = !isAtomic                    ? emuAdviceFor(profile, line)
                        : spaceOf(line) == IN_SHARED ? adviceOnSharedAtomics(profile, line)
                                                     : adviceOnGlobalAtomics(profile, line);
        bool isNew = *advice.why;
        for (int k = 0; k < count; k++)
            isNew &= strcmp(given[k].location, line->location) != 0 ||
                     strcmp(given[k].advice.why, advice.why) != 0;
        if (!isNew) continue;
        fprintf(out, "\n  %s, the %s of %s", emuWithoutFolder(line->location),
                accessName(line->example.request.kind), arrayName(line));
        if (isAtomic || spaceOf(line) == IN_CONSTANT) {
            fputs(":\n", out);
        } else {
            fputs(" by", out);
            writePlace(out, profile, &line->example);
            emuDrawExample(out, line);
        }
        writeAdvice(out, &advice);
        given[count].location = line->location;
        given[count++].advice = advice;
    }
    return count > 0;
}

static bool explainReuse(FILE *out, const Profile *profile)
{
    Advice advice = emuAdviceOnReuse(profile);
    if (!*advice.why) return false;
    fputs("\n  The loads that repeat:\n", out);
    writeAdvice(out, &advice);
    return true;
}

// The first lanes of a warp are bound to work alone at the end of a tree. Gaps can be mended.
static bool explainIdleLanes(FILE *out, const Profile *profile)
{
    Instruction idlest = profile->idlest;
    Cost all = profile->arithmetic;
    if (!idlest.cost.requests || 5 * lossOf(all, IN_REGISTERS) < all.transactions * EMU_WARP_LANES)
        return false;
    fprintf(out, "\n  %s, in", emuWithoutFolder(emuLocationOfInstruction(&idlest)));
    writePlace(out, profile, &idlest.example);
    emuDrawLanes(out, idlest.example.request.lanes);
    Advice advice;
    SAY(why, "On average %s of a warp's 32 lanes run this line. The others wait.",
        emuNumberFragment(ratio(idlest.cost.lanes, idlest.cost.transactions)).text);
    SAY(help,
        "Let neighbouring threads take the same branch, so that whole warps work, or skip it.");
    writeAdvice(out, &advice);
    return true;
}

static bool explainFewThreads(FILE *out, const Profile *profile)
{
    uint64_t threads = volumeOf(profile->grid) * volumeOf(profile->block);
    double loads =
        ratio(emuTotalCost(profile, IN_GLOBAL, ACCESS_READ).lanes, threads * profile->launches);
    if (emuBoundOf(&profile->estimate) != BY_LATENCY || threads > FEW_THREADS || loads < LONG_LOOP)
        return false;
    Advice advice;
    SAY(why,
        "The grid has only %" PRIu64
        " thread%s, and each makes %s loads, one after another. So few loads are in flight.",
        threads, threads == 1 ? "" : "s", emuNumberFragment(loads).text);
    SAY(help,
        "Share each thread's loop among several threads, and combine their results at the end.");
    fputs("\n  The wait for the loads:\n", out);
    writeAdvice(out, &advice);
    return true;
}

void emuWriteFindings(FILE *out, const Profile *profile, bool isBrief)
{
    int threads = (int)volumeOf(profile->block);
    bool hasFindings = explainWorstLines(out, profile, isBrief ? 1 : MOST_EXPLAINED);
    if (isBrief && hasFindings) return;
    hasFindings |= explainFewThreads(out, profile) || explainReuse(out, profile);
    if (threads < EMU_WARP_LANES && volumeOf(profile->grid) > 1)
        fprintf(out,
                "  So small a block leaves %d of the %d lanes of each warp empty. Give it a\n"
                "  multiple of %d threads, such as 256, with work for all of them.\n",
                EMU_WARP_LANES - threads, EMU_WARP_LANES, EMU_WARP_LANES);
    else if (!explainIdleLanes(out, profile) && !hasFindings)
        fputs("  No line is wasteful.\n", out);
}
