// Collects what is found, and prints it when the program ends, when the counts are known.
#include "shadow.h"

#include <execinfo.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_FINDINGS = 200 };

static Finding findings[MOST_FINDINGS + 1]; // the last takes the overflow
static int findingCount;
static uint64_t unlistedFaults;
uint64_t faultCount;

EmuTrace currentTrace(void)
{
    EmuTrace trace;
    trace.depth = backtrace(trace.frames, EMU_TRACE_DEPTH);
    return trace;
}

uintptr_t traceKey(const EmuTrace *trace)
{
    uintptr_t key = 0;
    for (int i = 0; i < trace->depth; i++) key = key * 31 + (uintptr_t)trace->frames[i];
    return key;
}

static bool isFault(const char *kind) { return strcmp(kind, "warning") != 0; }

Finding *countFinding(const char *kind, uintptr_t key)
{
    faultCount += isFault(kind);
    for (int i = 0; i < findingCount; i++)
        if (findings[i].key == key && strcmp(findings[i].kind, kind) == 0) {
            findings[i].count++;
            return NULL;
        }
    Finding *finding = &findings[findingCount];
    if (findingCount < MOST_FINDINGS)
        findingCount++;
    else
        unlistedFaults += isFault(kind);
    *finding = (Finding){.kind = kind, .key = key, .count = 1, .foundAt = currentTrace()};
    return finding;
}

void describeFinding(Finding *finding, const EmuBuffer *buffer, const char *fix, const char *format,
                     ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding->what, sizeof finding->what, format, arguments);
    va_end(arguments);
    finding->fix = fix;
    if (!buffer) return;
    finding->allocatedAt = ((const Watch *)buffer->watch)->allocatedAt;
    snprintf(finding->buffer, sizeof finding->buffer, "The buffer has %zu bytes, and was %s",
             buffer->bytes, buffer->image || buffer->isShared ? "declared" : "allocated");
}

// Wraps at 80 columns.
static void printFix(const char *text)
{
    int column = fprintf(stderr, "  Fix:");
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column + length >= 80) column = fprintf(stderr, "\n      ") - 1;
        column += fprintf(stderr, " %.*s", length, text);
        text += length + (text[length] == ' ');
    }
    fputc('\n', stderr);
}

int printFindings(void)
{
    static Place places[MOST_FINDINGS];
    for (int i = 0; i < findingCount; i++) places[i] = placeOf(&findings[i].foundAt);

    int faults = 0;
    for (int i = 0; i < findingCount; i++) {
        Finding *finding = &findings[i];
        if (finding->count == 0) continue;
        // One report for each kind on a line, however many accesses the line makes.
        for (int later = i + 1; later < findingCount; later++)
            if (strcmp(places[later].text, places[i].text) == 0 &&
                strcmp(findings[later].kind, finding->kind) == 0 &&
                (isFault(finding->kind) || findings[later].fix == finding->fix)) {
                finding->count += findings[later].count;
                findings[later].count = 0;
            }
        fprintf(stderr, "%s: %s: %s", places[i].text, finding->kind, finding->what);
        if (finding->count > 1)
            fprintf(stderr, " (%llu times on this line)", (unsigned long long)finding->count);
        fputc('\n', stderr);
        if (finding->buffer[0])
            fprintf(stderr, "  %s at %s\n", finding->buffer, placeOf(&finding->allocatedAt).text);
        printFix(finding->fix);
        faults += isFault(finding->kind);
    }
    if (unlistedFaults)
        fprintf(stderr, "%llu more faults are not listed.\n", (unsigned long long)unlistedFaults);
    return faults + (unlistedFaults > 0);
}
