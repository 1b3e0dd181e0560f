// Finds the pattern in a wasteful request, and puts it into words.
#include "profiler.h"

#include <limits.h>
#include <stdlib.h>

#define IRREGULAR LLONG_MAX
enum { LONG_RUN = 24 }; // in a shorter one, too many of a warp's lanes would idle

// The bytes from each lane's address to the next lane's, within rows of `width` threads. 0 if no
// two lanes share a row.
static long long strideOf(const Example *example, unsigned width)
{
    const Request *request = &example->request;
    unsigned firstThread = example->warp * EMU_WARP_LANES;
    long long stride = 0;
    int previous = -1, pairs = 0;
    for (EMU_EACH_LANE(lane, request->lanes)) {
        if (previous >= 0 &&
            (firstThread + lane) / width == (firstThread + (unsigned)previous) / width) {
            long long apart = (long long)(request->address[lane] - request->address[previous]),
                      lanesApart = (int)lane - previous;
            if (pairs++ == 0) stride = apart / lanesApart;
            if (apart != stride * lanesApart) return IRREGULAR;
        }
        previous = (int)lane;
    }
    return llabs(stride);
}

typedef struct {
    long long inWarp, inRow; // strides
    long long bytes, elementBytes;
    bool isField, hasGaps;
    unsigned rows; // of the block, in which the warp lies
} Pattern;

static Pattern patternOf(const Example *example, dim3 block)
{
    const Request *request = &example->request;
    unsigned firstThread = example->warp * EMU_WARP_LANES,
             first = firstThread + (unsigned)__builtin_ctz(request->lanes),
             last = firstThread + EMU_WARP_LANES - 1 - (unsigned)__builtin_clz(request->lanes);
    Pattern pattern = {.inWarp = strideOf(example, UINT_MAX),
                       .inRow = strideOf(example, block.x),
                       .bytes = request->bytes,
                       .elementBytes = example->buffer.elements.bytes,
                       .hasGaps = hasGaps(request->lanes),
                       .rows = last / block.x - first / block.x + 1};
    pattern.isField = pattern.elementBytes > pattern.bytes && pattern.inRow == pattern.elementBytes;
    if (pattern.elementBytes == 0 || pattern.inRow % pattern.elementBytes != 0)
        pattern.elementBytes = pattern.bytes;
    return pattern;
}

// A line that reads one element for each row of the block gains by wider rows, and one that reads
// along the rows may lose.
static bool gainsByWiderBlock(const Profile *profile)
{
    double now = 0, then = 0;
    for (const Line *line = profile->lines; line < profile->lines + profile->lineCount; line++) {
        if (spaceOf(line) != IN_GLOBAL) continue;
        Pattern pattern = patternOf(&line->example, profile->block);
        long long stride = profile->block.x == 1 ? pattern.bytes : pattern.inRow;
        double sectors = stride >= SECTOR_BYTES ? EMU_WARP_LANES : stride ? (double)stride : 1;
        now += (double)line->cost.transactions;
        then += stride == IRREGULAR ? (double)line->cost.transactions
                                    : sectors * (double)line->cost.requests;
    }
    return then < now;
}

// The elements from one row of the block to the next, if those are fewer than a warp has lanes. The
// matrix is then that narrow, and a wider block would only idle. Otherwise 0.
static long long narrowRowOf(const Profile *profile)
{
    unsigned width = profile->block.x;
    for (const Line *line = profile->lines; line < profile->lines + profile->lineCount; line++) {
        const Request *request = &line->example.request;
        unsigned first = (unsigned)__builtin_ctz(request->lanes);
        if (spaceOf(line) != IN_GLOBAL || width < 2 || first + width >= EMU_WARP_LANES ||
            !takesPart(request, (int)(first + width)) ||
            patternOf(&line->example, profile->block).inRow != request->bytes)
            continue;
        long long apart =
            (long long)(request->address[first + width] - request->address[first]) / request->bytes;
        if (apart > 0 && apart < EMU_WARP_LANES) return apart;
    }
    return 0;
}

// The mean length of a warp's longest run, if each lane walks along one of its own, as in a sparse
// matrix's rows. Those follow one another, and nothing in them is loaded twice. Otherwise 0.
static double runLengthOf(const Profile *profile, const Line *line)
{
    const Example *example = &line->example;
    const Request *request = &example->request;
    const Footprint *footprint = emuFootprintIn(profile, &example->buffer);
    if (!footprint || request->kind != ACCESS_READ) return 0;
    Usage usage = footprint->usage[BY_LOADS];
    uintptr_t last = 0;
    for (EMU_EACH_LANE(lane, request->lanes)) {
        if (request->address[lane] <= last) return 0;
        last = request->address[lane];
    }
    if (usage.bytes != usage.distinctBytes) return 0;
    uint64_t warps = volumeOf(profile->grid) *
                     ((volumeOf(profile->block) + EMU_WARP_LANES - 1) / EMU_WARP_LANES);
    return ratio(line->cost.requests, warps * profile->launches);
}

bool emuIsGathered(const Profile *profile, const EmuBuffer *buffer)
{
    for (const Line *line = profile->lines; line < profile->lines + profile->lineCount; line++)
        if (line->example.buffer.start == buffer->start &&
            2 * wastedTransactions(line->cost) > line->cost.transactions &&
            patternOf(&line->example, profile->block).inRow == IRREGULAR)
            return true;
    return false;
}

// As a stencil does, whose loads cannot all be aligned.
static bool readsNeighbours(const Profile *profile, const Example *example)
{
    const Footprint *footprint = emuFootprintIn(profile, &example->buffer);
    return footprint && example->request.kind == ACCESS_READ && emuLoadsInBlock(footprint) > 1.2;
}

static Advice adviceOnSectors(const Profile *profile, const Line *line)
{
    const Example *example = &line->example;
    Advice advice = {"", ""};
    dim3 block = profile->block;
    Pattern pattern = patternOf(example, block);
    char cost[96];
    snprintf(cost, sizeof cost, "takes %d sectors where %d would do",
             (int)example->cost.transactions, (int)example->cost.idealTransactions);
    if (pattern.isField) {
        SAY(why, "Each thread takes %lld bytes of a struct of %lld, so the warp %s.", pattern.bytes,
            pattern.elementBytes, cost);
        SAY(help, "Keep each field in an array of its own: a struct of arrays.");
    } else if (pattern.inRow == IRREGULAR && runLengthOf(profile, line) >= LONG_RUN) {
        SAY(why,
            "Each thread walks along a run of its own, so the warp %s. On average, a warp's "
            "longest run has %s elements.",
            cost, emuNumberFragment(runLengthOf(profile, line)).text);
        SAY(help, "Give each run to a warp, whose lanes take its elements in turn.");
    } else if (pattern.inRow == IRREGULAR) {
        SAY(why, "The threads' addresses are scattered, so the warp %s.", cost);
    } else if (pattern.inRow > pattern.bytes) {
        SAY(why, "Neighbouring threads are %lld elements apart, so the warp %s.",
            pattern.inRow / pattern.elementBytes, cost);
        // One that only adds a neighbour to a thread's wide load has no other place to go.
        if (!readsNeighbours(profile, example) || pattern.inRow > WIDEST_ACCESS)
            SAY(help,
                "Let the index rise by 1 from each threadIdx.x to the next. Where it cannot, as "
                "in a transpose, go through a tile in shared memory.");
    } else if (pattern.rows > 1 && pattern.inWarp != pattern.bytes) {
        if (!gainsByWiderBlock(profile)) return advice;
        SAY(why, "The block is %u thread%s wide, so the warp lies in %u rows, and %s.", block.x,
            block.x == 1 ? "" : "s", pattern.rows, cost);
        if (narrowRowOf(profile))
            SAY(help,
                "The data is only %lld wide, so a wider block would idle. Put the lanes along a "
                "longer side, such as that of the thread's loop.",
                narrowRowOf(profile));
        else
            SAY(help, "Make block.x a multiple of 32, so that a warp lies along one row.");
    } else if (pattern.hasGaps) {
        SAY(why, "Only %d of the lanes take part, with gaps between them, so the warp %s.",
            __builtin_popcount(example->request.lanes), cost);
        SAY(help, "Give the work to neighbouring threads, and keep their data together.");
    } else {
        SAY(why, "The data starts in the middle of a sector, so the warp %s.", cost);
        if (!readsNeighbours(profile, example))
            SAY(help,
                "Start each warp's elements at a multiple of 32 bytes. In a matrix, pad the rows "
                "to such a length. The cache hides much of this loss.");
    }
    return advice;
}

static Advice adviceOnBanks(const Profile *profile, const Line *line)
{
    Advice advice = {"", ""};
    const Example *example = &line->example;
    Pattern pattern = patternOf(example, profile->block);
    long long rowLength = example->buffer.elements.rowLength,
              best = emuBestRowLength(profile, line),
              stride = pattern.inRow ? pattern.inRow : pattern.inWarp;
    char cost[96];
    snprintf(cost, sizeof cost, "one bank has to give %u words, one after another",
             example->cost.conflictDegree);
    bool followsData = stride == IRREGULAR && example->request.kind == ACCESS_ATOMIC;
    if (followsData) {
        SAY(why,
            "The data chooses the addresses, and some share a bank. On average a request takes %s "
            "wavefronts.",
            emuNumberFragment(ratio(line->cost.transactions, line->cost.requests)).text);
        return advice;
    }
    if (rowLength && stride == rowLength * pattern.elementBytes) {
        SAY(why, "The warp goes down a column, and the rows are %lld elements long, so %s.",
            rowLength, cost);
    } else if (pattern.isField) {
        SAY(why, "Each thread takes %lld bytes of a struct of %lld, so %s.", pattern.bytes,
            pattern.elementBytes, cost);
        SAY(help, "Keep each field in an array of its own: a struct of arrays.");
    } else if (stride != IRREGULAR && stride > pattern.bytes) {
        SAY(why, "Neighbouring threads are %lld elements apart, so %s.",
            stride / pattern.elementBytes, cost);
        SAY(help, "Let neighbouring threads use neighbouring elements, or pad the array so that "
                  "they are an odd number apart.");
    } else if (rowLength && stride == pattern.bytes && pattern.rows > 1) {
        SAY(why, "The warp lies in %u rows of %lld elements, whose banks overlap, so %s.",
            pattern.rows, rowLength, cost);
    } else {
        SAY(why, "The threads want words that are a multiple of 32 apart, so %s.", cost);
    }
    if (best < rowLength)
        SAY(help, "The padding causes this. Declare %.40s[...][%lld].", arrayName(line), best);
    else if (best > rowLength)
        SAY(help, "Pad the rows, so that each starts in another bank: declare %.40s[...][%lld].",
            arrayName(line), best);
    return advice;
}

static Advice adviceOnConstants(const Line *line)
{
    Advice advice;
    SAY(why,
        "Constant memory gives a warp one address at a time, and on average these lanes want %s.",
        emuNumberFragment(ratio(line->cost.transactions, line->cost.requests)).text);
    SAY(help, "Keep in constant memory only what all lanes read together. Put this table in global "
              "or shared memory.");
    return advice;
}

Advice emuAdviceFor(const Profile *profile, const Line *line)
{
    // The ragged edge of a matrix wastes a little, and that is not worth a word.
    bool isWasteful = 10 * wastedTransactions(line->cost) > line->cost.transactions;
    if (!isWasteful || 2 * line->cost.repeats > line->cost.requests || spaceOf(line) == IN_TEXTURE)
        return (Advice){"", ""};
    return spaceOf(line) == IN_SHARED     ? adviceOnBanks(profile, line)
           : spaceOf(line) == IN_CONSTANT ? adviceOnConstants(line)
                                          : adviceOnSectors(profile, line);
}
