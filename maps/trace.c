// run.sh --map: turns the accesses that the checker sees into maps, and draws them at exit.
// The script passes its options in PRIMER_MAP_* variables, since the arguments are the program's.
#define _DEFAULT_SOURCE
#include "../common/options/options.h"
#include "../emulator/checker/listeners.h"
#include "mapHtml.h"
#include "mapSvg.h"
#include "mapText.h"

// Accesses are kept up to MARGIN elements outside a buffer. Wilder ones are shown at that edge.
enum { MOST_LAUNCHES = 8, MOST_MAPS = 12, MARGIN = 4096, MOST_ELEMENTS = 1 << 24 };

typedef struct {
    const void *start; // tells the buffer
    bool writes;
    int64_t elementBytes, lowest, highest; // the last two are indices
    MapCell *cells;                        // element 0 is at MARGIN
} Side;

typedef struct {
    const char *kernel;
    Dims grid, block;
    Side sides[MOST_MAPS];
    Map maps[MOST_MAPS];
    int count;
} Launch;

static Launch launches[MOST_LAUNCHES];
static uint64_t launchCount;
static bool leftOut;
static int rowWidth;
static MapStyle style;

static void onKernelBegins(const EmuKernel *kernel)
{
    if (launchCount++ >= MOST_LAUNCHES) return;
    Launch *launch = &launches[launchCount - 1];
    launch->kernel = kernel->name;
    launch->grid = makeDims(kernel->grid.x, kernel->grid.y, kernel->grid.z);
    launch->block = makeDims(kernel->block.x, kernel->block.y, kernel->block.z);
}

// The index of the buffer's read or write side in this launch; -1 if there is no room for it.
static int sideOf(Launch *launch, const EmuBuffer *buffer, size_t accessBytes, bool writes)
{
    for (int i = 0; i < launch->count; i++)
        if (launch->sides[i].start == buffer->start && launch->sides[i].writes == writes) return i;
    size_t elementBytes = buffer->elements.bytes ? buffer->elements.bytes : accessBytes,
           n = buffer->bytes / elementBytes;
    if (launch->count == MOST_MAPS || n > MOST_ELEMENTS) {
        leftOut = true;
        return -1;
    }
    launch->sides[launch->count] =
        (Side){buffer->start,         writes,
               (int64_t)elementBytes, 0,
               (int64_t)n - 1,        emuNew((n + 2 * (size_t)MARGIN) * sizeof(MapCell))};
    ShortText name = shortText("%.32s", buffer->name ? buffer->name : "buffer");
    launch->maps[launch->count] =
        (Map){.title = shortText("%.32s %s %s (%zu element%s)", launch->kernel,
                                 writes ? "writes" : "reads", name.text, n, n == 1 ? "" : "s"),
              .name = name,
              .rule = RULE_UNKNOWN,
              .grid = launch->grid,
              .block = launch->block,
              .n = n};
    return launch->count++;
}

static int64_t floorDivide(int64_t a, int64_t b) { return (a < 0 ? a - b + 1 : a) / b; }

static void visit(Side *side, int64_t n, int64_t index, bool clashes)
{
    index = index < -MARGIN ? -MARGIN : index >= n + MARGIN ? n + MARGIN - 1 : index;
    if (index < side->lowest) side->lowest = index;
    if (index > side->highest) side->highest = index;
    MapCell *cell = &side->cells[index + MARGIN];
    MapCell me = {(uint32_t)blockInGrid(), (uint16_t)threadInBlock(), 0,
                  index < 0 || index >= n ? MARK_OUTSIDE : MARK_OWNED};
    if (cell->mark == MARK_NONE)
        *cell = me;
    else if (cell->mark != MARK_OUTSIDE && cell->mark != MARK_TWICE &&
             (cell->block != me.block || cell->thread != me.thread))
        cell->mark = clashes ? MARK_TWICE : MARK_SEVERAL;
}

static void onAccessed(const EmuBuffer *buffer, const Access *access, bool races)
{
    if (launchCount > MOST_LAUNCHES || buffer->isShared) return;
    int64_t offset = access->address - buffer->start;
    size_t bytes = access->bytes;
    AccessKind kind = access->kind;
    Launch *launch = &launches[launchCount - 1];
    int which = sideOf(launch, buffer, bytes, kind != ACCESS_READ);
    if (which < 0) return;
    Side *side = &launch->sides[which];
    int64_t last = floorDivide(offset + (int64_t)bytes - 1, side->elementBytes);
    for (int64_t index = floorDivide(offset, side->elementBytes); index <= last; index++)
        visit(side, (int64_t)launch->maps[which].n, index, races && kind == ACCESS_WRITE);
}

// Cuts the elements into rows, and turns the view to the first fault.
static void layOut(Map *map, const Side *side)
{
    int64_t span = side->highest + 1 > 1 ? side->highest + 1 : 1;
    map->columns = map->nx = rowWidth ? rowWidth : span < 32 ? (int)span : 32;
    map->ny = (int)blocksFor(map->n, (size_t)map->nx);
    map->firstRow = (int)floorDivide(side->lowest, map->nx);
    map->rows = (int)blocksFor((size_t)span, (size_t)map->nx) - map->firstRow;
    map->cells = emuNew((size_t)map->rows * (size_t)map->nx * sizeof(MapCell));
    for (int64_t index = side->lowest; index <= side->highest; index++)
        map->cells[index - (int64_t)map->firstRow * map->nx] = side->cells[index + MARGIN];
    for (int64_t index = side->highest; index >= side->lowest; index--) {
        int y = (int)floorDivide(index, map->nx), x = (int)(index - (int64_t)y * map->nx);
        if (!isFault(markAt(map, x, y))) continue;
        map->atX = x;
        map->atY = y;
    }
}

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

static int onFinish(void)
{
    static Map all[MOST_LAUNCHES * MOST_MAPS];
    MapChoice choices[MOST_LAUNCHES];
    int mapCount = 0, choiceCount = 0;
    Screen screen = screenFor(stdout);
    screen.height = 40;
    for (uint64_t i = 0; i < launchCount && i < MOST_LAUNCHES; i++) {
        Launch *launch = &launches[i];
        if (launch->count)
            choices[choiceCount++] = (MapChoice){shortText("%d: %s", (int)i + 1, launch->kernel),
                                                 launch->maps, launch->count};
        for (int m = 0; m < launch->count; m++) {
            layOut(&launch->maps[m], &launch->sides[m]);
            all[mapCount++] = launch->maps[m];
            printf(m == 0 && launchCount > 1 ? "\nLaunch %d\n" : "\n", (int)i + 1);
            drawMapText(stdout, &launch->maps[m], style, screen);
        }
    }
    if (launchCount > MOST_LAUNCHES)
        printNote("only the first %d of %llu launches are drawn", MOST_LAUNCHES,
                  (unsigned long long)launchCount);
    if (leftOut)
        printNote("some buffers are not drawn: the limits are %d elements, and %d maps a launch",
                  MOST_ELEMENTS, MOST_MAPS);
    if (mapCount == 0) {
        printNote("nothing to draw%s",
                  leftOut ? ""
                          : ": no kernel touched a buffer. --check says why, if one should have.");
        return setting("PRIMER_MAP_SVG") || setting("PRIMER_MAP_HTML") ? EXIT_BAD_OPTION : 0;
    }
    if (setting("PRIMER_MAP_SVG")) writeMapSvg(setting("PRIMER_MAP_SVG"), all, mapCount, style);
    const char *title = setting("PRIMER_MAP_TITLE") ? setting("PRIMER_MAP_TITLE") : "Thread map";
    if (setting("PRIMER_MAP_HTML"))
        writeMapHtml(setting("PRIMER_MAP_HTML"), title, "Launch", choices, choiceCount, style);
    return 0;
}

void startTracer(void)
{
    static Listener mapper = {
        .kernelBegins = onKernelBegins, .accessed = onAccessed, .finish = onFinish};
    primerSession()->program = "--map";
    if (setting("PRIMER_MAP_WIDTH"))
        rowWidth = (int)countOrFail("--width", setting("PRIMER_MAP_WIDTH"), 1, 1 << 20);
    if (setting("PRIMER_MAP_BY")) style.by = colouringOrFail(setting("PRIMER_MAP_BY"));
    if (style.by == BY_SM)
        failWith(EXIT_BAD_OPTION, "--by sm: the emulator has no SMs; use block, warp or thread");
    checking = setting("PRIMER_MAP_CHECK") ? CHECK_AND_REPORT : CHECK_IN_SILENCE;
    addListener(&mapper);
}
