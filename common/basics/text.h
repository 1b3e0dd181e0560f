// Figures as people read them. A ShortText is returned by value: printf("%s", bytesText(n).text).
#pragma once

#include "system.h"

typedef struct {
    char text[96];
} ShortText;

PRIMER_PRINTF(1) static inline ShortText shortText(const char *format, ...)
{
    ShortText result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

static inline ShortText bytesText(double bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    int unit = 0;
    for (; bytes >= 1024 && unit + 1 < COUNT_OF(units); unit++) bytes /= 1024;
    return shortText("%.*f %s", bytes == floor(bytes) ? 0 : 1, bytes, units[unit]);
}

// NaN stands for "not measured" throughout common/.
static inline ShortText figureText(double value, int decimals, const char *unit)
{
    return isfinite(value) ? shortText("%.*f%s", decimals, value, unit) : shortText("-");
}

// A bar of up to `width` characters. Anything above zero shows.
static inline ShortText barText(double value, double largest, int width)
{
    ShortText bar = {""};
    if (value > 0 && largest > 0) {
        double length = fmax(1, round(width * fmin(value / largest, 1)));
        memset(bar.text, '#', (size_t)fmin(length, sizeof bar.text - 1));
    }
    return bar;
}

// Rewrites one line on a terminal, and prints nothing into a log. "" clears the line.
static inline void showProgress(const char *text)
{
    if (isTerminal(stderr)) fprintf(stderr, "\r%-70s\r", text);
}
