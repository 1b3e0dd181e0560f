// A picture of who touched which element, before it is drawn. threadMap fills one from its kernel's
// record, and the map observer from the emulator's; mapText.h, mapSvg.h and mapHtml.h draw it.
#pragma once

#include "../common/basics/dims.h"
#include "../common/basics/session.h"

typedef enum {
    MARK_NONE,    // no thread came here; inside the data, the element was missed
    MARK_OWNED,   // one thread's
    MARK_IDLE,    // a thread that its guard stopped
    MARK_UNUSED,  // no thread came here, and none was expected
    MARK_SEVERAL, // used by several threads, with no race
    MARK_TWICE,   // written by several threads in a race
    MARK_OUTSIDE, // out of bounds
    MARK_MISSED,  // never stored: markAt tells it from MARK_NONE
    MARK_WRONG,   // an exercise's check expected another value
    MARK_COUNT,
} MapMark;

typedef struct {
    uint32_t block;  // its place in the grid
    uint16_t thread; // its place in the block
    uint16_t sm;
    uint8_t mark;
} MapCell;

// Which arithmetic leads from a thread to its element.
typedef enum { RULE_2D, RULE_1D, RULE_MIX, RULE_UNKNOWN } MapRule;

typedef struct {
    ShortText title, name; // the name is the array's
    MapRule rule;
    Dims grid, block;
    int nx, ny;
    size_t n;          // cells of data: the last row may be short
    int columns, rows; // of cells, with those that hang over the edges
    int firstRow;      // negative if something lies before the first element
    MapCell *cells;
    int atX, atY;             // the element to explain, and to keep in view
    int parts;                // the cells of one element: 1, unless threads share elements out
    int cellBytes, firstByte; // the latter is the first in a cell that is touched
    bool inShared;            // the first block's shared memory, from one barrier to the next
    ShortText note;
} Map;

typedef enum { BY_BLOCK, BY_WARP, BY_THREAD, BY_SM, BY_BANK, BY_COUNT } MapColouring;

static const char *const COLOURING_NAMES[BY_COUNT] = {"block", "warp", "thread", "sm", "bank"};

typedef struct {
    MapColouring by;
    bool sectors; // show what the warp at (atX, atY) fetches, in place of the owners
    bool showsAt; // mark (atX, atY), and work out its arithmetic
} MapStyle;

// Each program takes block, warp and thread, and one more.
static inline MapColouring colouringOrFail(const char *text, MapColouring fourth)
{
    const MapColouring taken[] = {BY_BLOCK, BY_WARP, BY_THREAD, fourth};
    for (int i = 0; i < COUNT_OF(taken); i++)
        if (strcmp(text, COLOURING_NAMES[taken[i]]) == 0) return taken[i];
    failWith(EXIT_BAD_OPTION, "--by '%s': expected block, warp, thread or %s", text,
             COLOURING_NAMES[fourth]);
}

// Global memory has no banks, and shared memory has only one block.
static inline MapStyle styleFor(const Map *map, MapStyle style)
{
    if (!map->inShared && style.by == BY_BANK) style.by = BY_BLOCK;
    if (map->inShared && style.by == BY_BLOCK)
        style.by = dimsVolume(map->block) > THREADS_IN_WARP ? BY_WARP : BY_THREAD;
    return style;
}

static inline MapCell cellAt(const Map *map, int x, int y)
{
    return map->cells[(size_t)(y - map->firstRow) * (size_t)map->columns + (size_t)x];
}

static inline int64_t indexAt(const Map *map, int x, int y) { return (int64_t)y * map->nx + x; }

static inline bool isElement(const Map *map, int x, int y)
{
    return x < map->nx && y >= 0 && indexAt(map, x, y) < (int64_t)map->n;
}

static inline MapMark markAt(const Map *map, int x, int y)
{
    MapMark mark = (MapMark)cellAt(map, x, y).mark;
    return mark == MARK_NONE && isElement(map, x, y) ? MARK_MISSED : mark;
}

// Borders part the blocks or, in shared memory, the warps.
static inline const char *borderMeaning(const Map *map) { return map->inShared ? "warp" : "block"; }

// Whether a border runs between two cells. Either may lie off the map.
static inline bool edgeBetween(const Map *map, int x, int y, int otherX, int otherY)
{
    int64_t groups[2] = {-1, -1};
    for (int i = 0; i < 2; i++, x = otherX, y = otherY) {
        if (x < 0 || x >= map->columns || y < map->firstRow || y >= map->firstRow + map->rows)
            continue;
        MapCell cell = cellAt(map, x, y);
        if (cell.mark != MARK_NONE && cell.mark != MARK_UNUSED)
            groups[i] = map->inShared ? (unsigned)cell.thread / THREADS_IN_WARP : cell.block;
    }
    return groups[0] != groups[1];
}

// The number beside a row: its own, or that of its first element.
static inline long long rowLabel(const Map *map, int y)
{
    return map->rule == RULE_UNKNOWN ? indexAt(map, 0, y) / map->parts : y;
}

static inline unsigned cellLabel(const Map *map, int x, int y, MapColouring by)
{
    enum { BANKS = 32, BANK_BYTES = 4 };
    MapCell cell = cellAt(map, x, y);
    uint64_t byte = (uint64_t)(indexAt(map, x, y) * map->cellBytes + map->firstByte);
    const unsigned labels[BY_COUNT] = {cell.block, (unsigned)cell.thread / THREADS_IN_WARP,
                                       cell.thread, cell.sm, (unsigned)(byte / BANK_BYTES % BANKS)};
    return labels[by];
}

// An element has its bank, however many threads use it.
static inline MapMark shownMark(const Map *map, int x, int y, MapColouring by)
{
    MapMark mark = markAt(map, x, y);
    return by == BY_BANK && mark == MARK_SEVERAL ? MARK_OWNED : mark;
}

static inline const char *labelMeaning(MapColouring by)
{
    const char *const meanings[BY_COUNT] = {"its block's number", "its warp's number in the block",
                                            "its thread's number in the block",
                                            "the SM that ran its block", "its bank"};
    return meanings[by];
}

// Okabe and Ito's colours, which stay apart for colour-blind eyes, lightened to carry black text.
enum { MAP_COLOURS = 7 };
static const char *const MAP_PALETTE[MAP_COLOURS] = {"#7cc4ee", "#f0b030", "#4dbd9e", "#f3ea6b",
                                                     "#d99bbd", "#5a9bd0", "#e58a4d"};

// Neighbours get different colours, sideways, downwards and diagonally.
static inline unsigned cellColour(const Map *map, int x, int y, MapColouring by)
{
    MapCell cell = cellAt(map, x, y);
    Dims block = coordinatesOf(cell.block, map->grid),
         thread = coordinatesOf(cell.thread, map->block);
    unsigned ofBlock = block.x + 3 * block.y + 5 * block.z;
    const unsigned colours[BY_COUNT] = {ofBlock, ofBlock + 2 * cellLabel(map, x, y, BY_WARP),
                                        thread.x + 3 * thread.y + 5 * thread.z, cell.sm,
                                        cellLabel(map, x, y, BY_BANK)};
    return colours[by] % MAP_COLOURS;
}

static const struct {
    const char *symbol, *meaning;
} MAP_MARKS[MARK_COUNT] = {{" ", ""},
                           {"", ""},
                           {".", "idle threads"},
                           {"-", "not used"},
                           {"*", "several threads"},
                           {"!", "written twice"},
                           {"X", "out of bounds"},
                           {"?", "missed"},
                           {"#", "wrong result"}};

static inline bool isFault(MapMark mark) { return mark >= MARK_TWICE; }

typedef struct {
    size_t of[MARK_COUNT];
} MarkCounts;

static inline MarkCounts countMarks(const Map *map, MapColouring by)
{
    MarkCounts counts = {{0}};
    for (int y = map->firstRow; y < map->firstRow + map->rows; y++)
        for (int x = 0; x < map->columns; x++) counts.of[shownMark(map, x, y, by)]++;
    return counts;
}

// The part of a map that gets drawn.
typedef struct {
    int x, y, columns, rows;
} MapWindow;

// As far up and left as still shows `at`, with some room beyond it.
static inline int windowStart(int first, int count, int shown, int at)
{
    int start = at < first + shown * 3 / 4 ? first : at - shown / 2;
    return start + shown > first + count ? first + count - shown : start;
}

static inline MapWindow windowOf(const Map *map, int mostColumns, int mostRows)
{
    MapWindow window = {0, 0, map->columns < mostColumns ? map->columns : mostColumns,
                        map->rows < mostRows ? map->rows : mostRows};
    window.x = windowStart(0, map->columns, window.columns, map->atX);
    window.y = windowStart(map->firstRow, map->rows, window.rows, map->atY);
    return window;
}

// "" if the window shows everything.
static inline ShortText windowNote(const Map *map, MapWindow window)
{
    if (window.columns == map->columns && window.rows == map->rows) return shortText("%s", "");
    if (window.x == 0 && window.columns >= map->nx && window.rows == map->rows)
        return shortText("Idle threads go on to column %d.", map->columns - 1);
    return shortText("Showing columns %d to %d of %d, and rows %d to %d of %d.", window.x,
                     window.x + window.columns - 1, map->columns, window.y,
                     window.y + window.rows - 1, map->rows);
}
