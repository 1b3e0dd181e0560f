// The timelines as text, and streamOverlap's records.
#pragma once

#include "timelineSvg.h"

enum { TIMELINE_COLUMNS = 60 };

static inline void printRow(const Timeline *timeline, int row, double scale)
{
    char line[TIMELINE_COLUMNS + 2];
    memset(line, ' ', sizeof line);
    int length = 0;
    for (int b = 0; b < timeline->count; b++) {
        Bar bar = timeline->bars[b];
        if (bar.row != row) continue;
        int first = (int)lround(bar.start * scale), end = (int)lround(bar.end * scale);
        line[first] = (char)('0' + bar.chunk);
        for (length = first + 1; length < end; length++) line[length] = ">#<"[bar.stage];
    }
    say("  %-8s |%.*s\n", rowName(row).text, length, line);
}

static inline bool reportTimelines(const Options *options, const Timeline *timelines)
{
    const char *caption =
        ON_EMULATOR ? "No times: each piece takes one turn, and starts as early as it may."
                    : "The bars are those of the last run, and the totals are medians.";
    bool verified = true;
    say("%zu elements. > copy in, # kernel, < copy out, each after its chunk's number.\n%s\n",
        options->n, caption);
    for (int s = 0; s < SCHEDULES; s++) {
        const Timeline *timeline = &timelines[s];
        say("\n%s: %s, %s\n", SCHEDULE_NAMES[s], lengthText(timeline).text,
            verdictText(timeline->verified));
        for (int row = 0; row < TIMELINE_ROWS; row++)
            if (rowIsUsed(timeline, row))
                printRow(timeline, row, TIMELINE_COLUMNS / longestOf(timelines));
        Record record = recordBegin(timeline->verified);
        recordText(&record, "method", SCHEDULE_NAMES[s]);
        recordCount(&record, "n", options->n);
        recordNumber(&record, "total_ms",
                     measuredOnly(timeline->timing.medianMs, timeline->verified));
        recordNumber(&record, "turns", ON_EMULATOR ? timeline->length : NAN);
        recordPrint(&record);
        verified &= timeline->verified;
    }
    if (extraOption(options, "--svg"))
        writeTimelines(extraOption(options, "--svg"), timelines, caption);
    return verified;
}
