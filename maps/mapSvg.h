// Draws maps as one SVG figure, for slides.
#pragma once

#include "arithmetic.h"
#include "outputFile.h"
#include "sectors.h"

enum { SVG_MOST_CELLS = 128, SVG_WIDTH = 960, SVG_LEFT = 76, SVG_TOP = 92, SVG_LINE = 26 };

typedef struct {
    const Map *map;
    MapStyle style;
    MapWindow window;
    WarpLoad load;
    int cell; // its side
    ShortText notes[MARK_COUNT + 4];
    int noteCount;
    Working working;
} SvgPicture;

// A cell then shows one number, where the kernel knows its block by two.
static inline bool numbersBlocksIn2D(const SvgPicture *picture)
{
    return picture->style.by == BY_BLOCK && !picture->style.sectors &&
           dimsRank(picture->map->grid) == 2;
}

static inline SvgPicture planSvgPicture(const Map *map, MapStyle style)
{
    style = styleFor(map, style);
    SvgPicture picture = {map,         style,      windowOf(map, SVG_MOST_CELLS, SVG_MOST_CELLS),
                          {{0}, 0, 0}, 0,          {{""}},
                          0,           {{{""}}, 0}};
    picture.cell =
        (int)fmax(6, fmin(52, fmin((SVG_WIDTH - SVG_LEFT - 20.0) / picture.window.columns,
                                   640.0 / picture.window.rows)));
    if (style.sectors) {
        picture.load = warpLoadAt(map, map->atX, map->atY);
        picture.notes[picture.noteCount++] = shortText(
            "Blue is wanted; orange is fetched with it. Heavy lines mark the 32-byte sectors.");
        picture.notes[picture.noteCount++] = warpLoadText(&picture.load);
    } else {
        picture.notes[picture.noteCount++] = shortText(
            "Each %s shows %s. Heavy lines mark %s borders.", map->parts > 1 ? "part" : "element",
            labelMeaning(style.by), borderMeaning(map));
        if (map->note.text[0]) picture.notes[picture.noteCount++] = map->note;
        if (numbersBlocksIn2D(&picture)) picture.notes[picture.noteCount++] = blockNumberText(map);
        MarkCounts counts = countMarks(map, style.by);
        size_t idle = counts.of[MARK_IDLE];
        if (idle)
            picture.notes[picture.noteCount++] =
                shortText("In grey: %zu idle thread%s.", idle, idle == 1 ? "" : "s");
        for (int mark = MARK_UNUSED; mark < MARK_COUNT; mark++)
            if (counts.of[mark])
                picture.notes[picture.noteCount++] = shortText(
                    "%s %s: %zu", MAP_MARKS[mark].symbol, MAP_MARKS[mark].meaning, counts.of[mark]);
    }
    if (windowNote(map, picture.window).text[0])
        picture.notes[picture.noteCount++] = windowNote(map, picture.window);
    if (style.showsAt) picture.working = workingAt(map, map->atX, map->atY);
    return picture;
}

static inline int svgHeight(const SvgPicture *picture)
{
    return SVG_TOP + picture->window.rows * picture->cell +
           (picture->noteCount + picture->working.count + 2) * SVG_LINE;
}

static inline void svgText(FILE *out, int x, int y, const char *attributes, const char *text)
{
    fprintf(out, "<text x=\"%d\" y=\"%d\"%s%s>", x, y, attributes[0] ? " " : "", attributes);
    writeMarkupText(out, text);
    fputs("</text>\n", out);
}

// A missed element is hatched and the other faults are solid, so that they differ in grey too.
static const char SVG_HATCHING[] =
    "<pattern id=\"hatching\" width=\"6\" height=\"6\" patternUnits=\"userSpaceOnUse\" "
    "patternTransform=\"rotate(45)\"><path d=\"M1 0v6\" stroke=\"#e09090\" "
    "stroke-width=\"2\"/></pattern>\n";

static inline const char *svgFill(const SvgPicture *picture, int x, int y)
{
    const Map *map = picture->map;
    MapMark mark = shownMark(map, x, y, picture->style.by);
    if (picture->style.sectors) {
        const char *const fills[] = {"#eeeeee", MAP_PALETTE[1], MAP_PALETTE[5]};
        return isElement(map, x, y) ? fills[fetchOf(map, &picture->load, x, y)] : NULL;
    }
    switch (mark) {
    case MARK_NONE: return NULL;
    case MARK_IDLE:
    case MARK_UNUSED: return "#e2e2e2";
    case MARK_TWICE: return "#4b0082";
    case MARK_WRONG:
    case MARK_OUTSIDE: return "#8b0000";
    case MARK_MISSED: return "url(#hatching)";
    default: return MAP_PALETTE[cellColour(map, x, y, picture->style.by)];
    }
}

static inline void svgCells(FILE *out, const SvgPicture *picture)
{
    const Map *map = picture->map;
    MapWindow window = picture->window;
    int side = picture->cell;
    for (int y = window.y; y < window.y + window.rows; y++)
        for (int x = window.x; x < window.x + window.columns; x++) {
            const char *fill = svgFill(picture, x, y);
            int left = (x - window.x) * side, top = (y - window.y) * side;
            if (!fill) continue;
            fprintf(out,
                    "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\" "
                    "stroke=\"#fff\"/>\n",
                    left, top, side, side, fill);
            MapMark mark = shownMark(map, x, y, picture->style.by);
            if (picture->style.sectors || mark == MARK_IDLE || (side < 16 && mark == MARK_OWNED))
                continue;
            ShortText label = mark == MARK_OWNED
                                  ? shortText("%u", cellLabel(map, x, y, picture->style.by))
                                  : shortText("%s", MAP_MARKS[mark].symbol);
            bool solid = isFault(mark) && mark != MARK_MISSED;
            double size = fmin(isFault(mark) ? 0.8 : 0.5, 1.4 / (double)strlen(label.text)) * side;
            // A block's first cell also has its coordinates, where there is room for them.
            if (numbersBlocksIn2D(picture) && side >= 44 && mark == MARK_OWNED &&
                map->rule != RULE_UNKNOWN && cellAt(map, x, y).thread == 0) {
                svgText(out, left + side / 2, top + 16, "font-size=\"14\" font-weight=\"bold\"",
                        coordinatesText(cellAt(map, x, y).block, map->grid).text);
                top += 8;
            }
            svgText(out, left + side / 2, top + side / 2 + (int)(0.36 * size),
                    shortText("font-size=\"%.0f\"%s", size, solid ? " fill=\"#fff\"" : "").text,
                    label.text);
        }
}

static inline void svgEdges(FILE *out, const SvgPicture *picture)
{
    const Map *map = picture->map;
    MapWindow window = picture->window;
    int side = picture->cell, right = window.x + window.columns, bottom = window.y + window.rows;
    fprintf(
        out,
        "<path fill=\"none\" stroke=\"#222\" stroke-linecap=\"square\" stroke-width=\"%.1f\" d=\"",
        fmax(1, side / 18.0));
    for (int y = window.y; y <= bottom; y++)
        for (int x = window.x; x <= right; x++) {
            bool sectors = picture->style.sectors;
            bool beside = sectors ? sectorStartsAt(map, x, y) : edgeBetween(map, x - 1, y, x, y);
            if (beside && y < bottom)
                fprintf(out, "M%d %dv%d", (x - window.x) * side, (y - window.y) * side, side);
            if (!sectors && x < right && edgeBetween(map, x, y - 1, x, y))
                fprintf(out, "M%d %dh%d", (x - window.x) * side, (y - window.y) * side, side);
        }
    fputs("\"/>\n", out);
    if (picture->style.showsAt)
        fprintf(out,
                "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" fill=\"none\" stroke=\"#000\" "
                "stroke-width=\"%d\"/>\n",
                (map->atX - window.x) * side + side / 2, (map->atY - window.y) * side + side / 2,
                side * 2 / 5, side / 14 + 1);
}

static inline void svgAxes(FILE *out, const SvgPicture *picture)
{
    MapWindow window = picture->window;
    bool flat = picture->map->rule == RULE_UNKNOWN;
    int parts = picture->map->parts, side = picture->cell,
        step = side >= 26   ? 1
               : side >= 12 ? 4
                            : 8;
    for (int x = window.x; x < window.x + window.columns; x++)
        if (x % parts == 0 && x % (x > 999 ? 2 * step : step) == 0)
            svgText(out, (x - window.x) * side + side / 2, -10, "font-size=\"16\" fill=\"#555\"",
                    shortText("%d", x / parts).text);
    for (int y = window.y; y < window.y + window.rows; y++)
        if (y % step == 0)
            svgText(out, -10, (y - window.y) * side + side / 2 + 6,
                    "font-size=\"16\" fill=\"#555\" text-anchor=\"end\"",
                    shortText("%lld", rowLabel(picture->map, y)).text);
    if (flat) return;
    svgText(out, -14, -10, "font-size=\"16\" font-style=\"italic\"", "ix");
    if (window.y < 100)
        svgText(out, -52, side / 2 + 6, "font-size=\"16\" font-style=\"italic\"", "iy");
}

static inline void svgPicture(FILE *out, const SvgPicture *picture, int left, int top)
{
    const Map *map = picture->map;
    char title[2 * sizeof(ShortText) + 2];
    snprintf(title, sizeof title, "%s, %s", map->title.text, launchText(map).text);
    svgText(out, left + 20, top + 40,
            strlen(title) > 64 ? "font-size=\"18\" font-weight=\"bold\""
                               : "font-size=\"23\" font-weight=\"bold\"",
            title);
    fprintf(out, "<g transform=\"translate(%d %d)\" text-anchor=\"middle\">\n", left + SVG_LEFT,
            top + SVG_TOP);
    svgCells(out, picture);
    svgEdges(out, picture);
    svgAxes(out, picture);
    fputs("</g>\n", out);
    int y = top + SVG_TOP + picture->window.rows * picture->cell + 10;
    for (int i = 0; i < picture->noteCount; i++)
        svgText(out, left + SVG_LEFT, y += SVG_LINE, "", picture->notes[i].text);
    for (int i = 0; i < picture->working.count; i++)
        svgText(out, left + SVG_LEFT, 12 + (y += SVG_LINE),
                "font-family=\"Menlo, Consolas, monospace\" xml:space=\"preserve\"",
                picture->working.line[i].text);
}

// The height of the highest picture in a row of them.
static inline int svgRowHeight(const Map *maps, int count, MapStyle style)
{
    int height = 0;
    for (int i = 0; i < count; i++) {
        SvgPicture picture = planSvgPicture(&maps[i], style);
        if (svgHeight(&picture) > height) height = svgHeight(&picture);
    }
    return height;
}

// Two tall pictures stand side by side, so that a slide holds both. Others stand one below another.
static inline void writeMapSvg(const char *path, const Map *maps, int count, MapStyle style)
{
    int across = count == 2 && svgRowHeight(maps, count, style) > SVG_WIDTH / 2 ? 2 : 1;
    int width = across * SVG_WIDTH, height = 0;
    bool anyMissed = false;
    for (int i = 0; i < count; i++) {
        if (i % across == 0) height += svgRowHeight(&maps[i], across, style);
        anyMissed |= countMarks(&maps[i], BY_BLOCK).of[MARK_MISSED] > 0;
    }
    OutputFile file;
    openOutput(&file, path);
    fprintf(file.stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
            "%d\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"19\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            width, height, width, height);
    if (anyMissed) fputs(SVG_HATCHING, file.stream);
    for (int i = 0, top = 0; i < count; i++) {
        SvgPicture picture = planSvgPicture(&maps[i], style);
        svgPicture(file.stream, &picture, i % across * SVG_WIDTH, top);
        if (across == 1) top += svgHeight(&picture);
    }
    fputs("</svg>\n", file.stream);
    closeOutput(&file);
}
