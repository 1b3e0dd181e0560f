// Writes maps as one page that needs no network. page/ holds its style and its scripts.
#pragma once

#include "../common/basics/json.h"
#include "map.h"
#include "outputFile.h"
#include "page/embedded.h"

enum { HTML_MOST_CELLS = 96 };

// clang-format off
static const char PAGE_BODY[] =
    "<label>Colour by <select id=\"by\"><option>block<option>warp<option>thread<option>bank</select></label>\n"
    "<label><input type=\"checkbox\" id=\"sectors\"> Sectors</label>\n"
    "<label>Step <input type=\"range\" id=\"step\" min=\"-1\" value=\"-1\"> <output id=\"stepText\"></output></label>\n"
    "<label>Show <select id=\"show\"></select></label></form>\n"
    "<main tabindex=\"0\" role=\"application\" aria-label=\"Maps. The arrow keys choose an element.\"></main>\n"
    "<footer><p>Point at an element, or use the arrow keys: <b style=\"background:crimson\">its thread</b>\n"
    "<b class=\"warp\">its warp</b> and, in full colour, its block.\n"
    "<span id=\"wastedKey\"><b style=\"background:darkorange;color:black\">fetched, not wanted</b></span>\n"
    "<p id=\"legend\"></footer>";
#define PAGE_FIELD(id, label, most) \
    "<input type=\"number\" id=\"" id "\" aria-label=\"" label "\" min=\"1\" max=\"" most "\" required>"
static const char PAGE_SIZES[] =
    "One " PAGE_FIELD("nx", "Columns", "") " x " PAGE_FIELD("ny", "Rows", "") " matrix in blocks of "
    PAGE_FIELD("width", "Block width", "1024") " x " PAGE_FIELD("height", "Block height", "1024")
    ", three layouts <small id=\"refusal\" role=\"alert\"></small>";
// clang-format on

// The page shows the maps of one choice at a time, side by side.
typedef struct {
    ShortText label;
    const Map *maps;
    int count;
} MapChoice;

static inline void writeScriptText(FILE *out, const char *text)
{
    fputc('"', out);
    while (*text) fputs(primerNextJsonCharacter(&text, "<&").text, out);
    fputc('"', out);
}

static inline void writeMapData(FILE *out, const Map *map)
{
    // A block of 1024 beside a small matrix would be nearly all idle threads.
    int overhang = map->nx + 3 + map->nx / 16;
    MapWindow window =
        windowOf(map, overhang < HTML_MOST_CELLS ? overhang : HTML_MOST_CELLS, HTML_MOST_CELLS);
    fputs("{title:", out);
    writeScriptText(out, map->title.text);
    fputs(",name:", out);
    writeScriptText(out, map->name.text);
    fputs(",note:", out);
    writeScriptText(out, map->note.text);
    fputs(",windowNote:", out);
    writeScriptText(out, windowNote(map, window).text);
    fprintf(out, ",parts:%d,cellBytes:%d,firstByte:%d,inShared:%d", map->parts, map->cellBytes,
            map->firstByte, map->inShared);
    fprintf(out,
            ",rule:%d,grid:[%u,%u,%u],block:[%u,%u,%u],nx:%d,ny:%d,x:%d,y:%d,columns:%d,rows:%d,at:"
            "[%d,%d],\nsteps:[",
            (int)map->rule, map->grid.x, map->grid.y, map->grid.z, map->block.x, map->block.y,
            map->block.z, map->nx, map->ny, window.x, window.y, window.columns, window.rows,
            map->atX, map->atY);
    // Each cell is one number, given as the step from the one before, which is mostly a digit.
    int64_t last = 0;
    for (int y = window.y; y < window.y + window.rows; y++)
        for (int x = window.x; x < window.x + window.columns; x++) {
            MapCell cell = cellAt(map, x, y);
            int64_t packed =
                ((int64_t)cell.block * LIMIT_BLOCK_THREADS + cell.thread) * 8 + markAt(map, x, y);
            fprintf(out, "%lld,", (long long)(packed - last));
            last = packed;
        }
    fputs("]},\n", out);
}

static inline void writeMapHtml(const char *path, const char *title, const char *choiceName,
                                const MapChoice *choices, int count, MapStyle style)
{
    OutputFile file;
    openOutput(&file, path);
    FILE *out = file.stream;
    fputs("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
          "content=\"width=device-width\">\n<title>",
          out);
    writeMarkupText(out, title);
    fprintf(out, "</title>\n<style>%s</style>\n<h1>", PAGE_STYLE);
    // The three layouts follow a rule, so their page can work out other sizes.
    bool hasSizes = count > 0 && choices[0].count > 0 && choices[0].maps[0].rule != RULE_UNKNOWN;
    if (hasSizes)
        fputs(PAGE_SIZES, out);
    else
        writeMarkupText(out, title);
    fprintf(out,
            "</h1>\n<form><label>%s <select id=\"choice\"></select></label>\n%s\n<script>\nconst "
            "palette = [",
            choiceName, PAGE_BODY);
    for (int i = 0; i < MAP_COLOURS; i++) fprintf(out, "\"%s\",", MAP_PALETTE[i]);
    fputs("];\nconst marks = [", out);
    for (int i = 0; i < MARK_COUNT; i++)
        fprintf(out, "[\"%s\",\"%s\"],", MAP_MARKS[i].symbol, MAP_MARKS[i].meaning);
    fprintf(out, "];\nconst firstStyle = {by:\"%s\",sectors:%d};\nconst choices = [\n",
            COLOURING_NAMES[style.by == BY_SM ? BY_BLOCK : style.by], style.sectors);
    for (int c = 0; c < count; c++) {
        fputs("{label:", out);
        writeScriptText(out, choices[c].label.text);
        fputs(",maps:[\n", out);
        for (int i = 0; i < choices[c].count; i++) writeMapData(out, &choices[c].maps[i]);
        fputs("]},\n", out);
    }
    fprintf(out, "];\n%s%s</script>\n</html>\n", PAGE_SCRIPT, hasSizes ? PAGE_RESIZING : "");
    closeOutput(&file);
}
