#include "parts.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PARTS = 50, MOST_POINTS = 10000 };

// Some write a comma for the decimal point. 0 if it is no number of points.
static double pointsIn(const char *word)
{
    char *end;
    double points = strtod(replaced(word, ",", "."), &end);
    return !word[strspn(word, DIGITS ".,")] && !*end && points <= MOST_POINTS ? points : 0;
}

static Part readPart(Strings words, const char *file)
{
    const char *line = joined(words, " ");
    int first = strchr(LETTERS, *line) ? 1 : 0;
    Part part = {first ? words.at[0] : "", first < words.count ? pointsIn(words.at[first]) : 0,
                 false, false};
    if (part.name[strspn(part.name, NAME_CHARACTERS)] || part.points == 0)
        fail("%s: '%s' should be a part's name and its points, as in 'edges 2'", file, line);
    for (int i = first + 1; i < words.count; i++) {
        const char *word = inLowerCase(words.at[i]);
        if (!first || !isAmong(word, "hidden gpu"))
            fail("%s: in '%s', only a part's points can be followed, by hidden or gpu", file, line);
        *(isSame(word, "gpu") ? &part.needsGpu : &part.isHidden) = true;
    }
    return part;
}

Parts partsOf(const Exercise *exercise)
{
    Parts parts = {0};
    const char *file = pointsOf(exercise);
    Strings lines = isFile(file) ? readLines(file) : splitAt("1", ' '), names = {0};
    for (int i = 0; i < lines.count; i++) {
        const char *line = newText("%.*s", (int)strcspn(lines.at[i], "#"), lines.at[i]);
        Strings words = splitAt(replaced(line, "\t", " "), ' ');
        if (words.count == 0) continue;
        Part part = readPart(words, file);
        if (names.count && (!*part.name || !*names.at[0] || hasString(names, part.name)))
            fail("%s: each of several parts needs a name of its own", file);
        if (names.count == MOST_PARTS) fail("%s: there may be %d parts", file, MOST_PARTS);
        addString(&names, part.name);
        APPEND(&parts, part);
    }
    bool anyForAll = false;
    for (int i = 0; i < parts.count; i++)
        anyForAll |= !parts.at[i].isHidden && !parts.at[i].needsGpu;
    if (!anyForAll)
        fail("%s: it needs points for a part that is neither hidden nor for a GPU", file);
    return parts;
}

const char *whyLeftOut(const Exercise *exercise, Part part, const char *backend)
{
    if (part.isHidden && !isFile(hiddenCheckOf(exercise))) return "its cases are hidden";
    return part.needsGpu && !isSame(backend, "gpu") ? "it needs --gpu" : NULL;
}
