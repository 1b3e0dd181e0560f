// The timelines as a figure.
#pragma once

#include "../../maps/outputFile.h"
#include "timeline.h"

enum {
    FIGURE_WIDTH = 760,
    FIGURE_LEFT = 110,
    BARS_WIDTH = 630,
    ROW_HEIGHT = 28,
    HEADING_HEIGHT = 42
};

static inline void drawBar(FILE *out, Bar bar, double scale, int top)
{
    static const char *const fills[] = {"#7cc4ee", "#f0b030", "#4dbd9e"};
    static const char *const names[] = {"in", "run", "out"};
    double left = FIGURE_LEFT + bar.start * scale, width = fmax(1, (bar.end - bar.start) * scale);
    fprintf(
        out,
        "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\" stroke=\"#222\"/>\n",
        left, top, width, ROW_HEIGHT - 4, fills[bar.stage]);
    if (width >= 36)
        fprintf(out,
                "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\" font-size=\"14\">%s %d</text>\n",
                left + width / 2, top + 17, names[bar.stage], bar.chunk);
}

static inline int figureHeight(const Timeline *timelines)
{
    int height = 2 * HEADING_HEIGHT;
    for (int s = 0; s < SCHEDULES; s++) {
        height += HEADING_HEIGHT;
        for (int row = 0; row < TIMELINE_ROWS; row++)
            height += rowIsUsed(&timelines[s], row) ? ROW_HEIGHT : 0;
    }
    return height;
}

static inline void writeTimelines(const char *path, const Timeline *timelines, const char *caption)
{
    OutputFile file;
    openOutput(&file, path);
    FILE *out = file.stream;
    int height = figureHeight(timelines), top = 0;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
            "height=\"%d\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"16\">\n"
            "<title>The same copies and kernels, queued in four ways</title>\n"
            "<rect width=\"100%%\" height=\"100%%\" rx=\"10\" fill=\"white\"/>\n",
            FIGURE_WIDTH, height, FIGURE_WIDTH, height);
    for (int s = 0; s < SCHEDULES; s++) {
        const Timeline *timeline = &timelines[s];
        top += HEADING_HEIGHT;
        fprintf(out, "<text x=\"20\" y=\"%d\" font-weight=\"bold\">%s: %s</text>\n", top - 10,
                SCHEDULE_NAMES[s], lengthText(timeline).text);
        for (int row = 0; row < TIMELINE_ROWS; row++) {
            if (!rowIsUsed(timeline, row)) continue;
            fprintf(out, "<text x=\"20\" y=\"%d\">%s</text>\n", top + 17, rowName(row).text);
            for (int b = 0; b < timeline->count; b++)
                if (timeline->bars[b].row == row)
                    drawBar(out, timeline->bars[b], BARS_WIDTH / longestOf(timelines), top);
            top += ROW_HEIGHT;
        }
    }
    fprintf(out,
            "<text x=\"20\" y=\"%d\">in: copy in, run: kernel, out: copy out; then the chunk's "
            "number.</text>\n"
            "<text x=\"20\" y=\"%d\">%s</text>\n</svg>\n",
            top + 36, top + 62, caption);
    closeOutput(&file);
}
