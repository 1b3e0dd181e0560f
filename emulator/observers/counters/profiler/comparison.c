// Sets kernels that do the same job side by side, and says what changes from each to the next.
#include "profiler.h"

#include <string.h>

enum { MEASURES = 6, SHOWN_MEASURES = 3 };
static const char *const NAMES[MEASURES] = {"sectors",      "wavefronts", "atomics",
                                            "instructions", "barriers",   "blocks"};
static const double LEAST_CHANGE = 1.2;

typedef struct {
    double of[MEASURES]; // for one launch
} Measures;

static Measures measuresOf(const Profile *profile)
{
    uint64_t totals[MEASURES] = {0,
                                 0,
                                 emuAtomicsOf(profile),
                                 profile->arithmetic.transactions,
                                 profile->barriers,
                                 profile->launches * volumeOf(profile->grid)};
    for (const Line *line = profile->lines; line < profile->lines + profile->lineCount; line++)
        if (spaceOf(line) != IN_CONSTANT)
            totals[spaceOf(line) == IN_SHARED] += line->cost.transactions;
    Measures measures;
    for (int i = 0; i < MEASURES; i++) measures.of[i] = ratio(totals[i], profile->launches);
    return measures;
}

// "3 times the sectors", or "1/16 of the sectors". Returns whether there is anything to say.
static bool addChange(char *text, size_t room, const char *name, double before, double after)
{
    size_t length = strlen(text);
    const char *comma = length ? ", " : "";
    if (before <= LEAST_CHANGE * after && after <= LEAST_CHANGE * before) return false;
    if (before == 0)
        snprintf(text + length, room - length, "%snow %s %s", comma, emuNumberFragment(after).text,
                 name);
    else if (after == 0)
        snprintf(text + length, room - length, "%sno %s", comma, name);
    else if (after > before)
        snprintf(text + length, room - length, "%s%s times the %s", comma,
                 emuNumberFragment(after / before).text, name);
    else if (before >= 1.95 * after)
        snprintf(text + length, room - length, "%s1/%s of the %s", comma,
                 emuNumberFragment(before / after).text, name);
    else
        snprintf(text + length, room - length, "%s%.0f%% of the %s", comma, 100 * after / before,
                 name);
    return true;
}

static void writeChange(FILE *out, int number, const Profile *before, const Profile *after)
{
    char text[512] = "";
    char label[40];
    snprintf(label, sizeof label, "%d against %d:", number, number - 1);
    Measures old = measuresOf(before), new = measuresOf(after);
    bool differs =
        addChange(text, sizeof text, "cost", costPerLaunch(before), costPerLaunch(after));
    if (!differs) snprintf(text, sizeof text, "about the same cost");
    for (int i = 0; i < MEASURES; i++) addChange(text, sizeof text, NAMES[i], old.of[i], new.of[i]);
    snprintf(text + strlen(text), sizeof text - strlen(text), ".");
    emuWriteWrapped(out, label, text);
}

void emuWriteComparison(FILE *out, const Profile *const *rivals, int count)
{
    int width = (int)strlen("kernel");
    for (int i = 0; i < count; i++)
        if ((int)strlen(rivals[i]->kernel) > width) width = (int)strlen(rivals[i]->kernel);
    fprintf(out,
            "\nThese have the same inputs and outputs. For one launch of each:\n     %-*s %9s %10s "
            "%7s %9s  "
            "bound by\n",
            width, "kernel", NAMES[0], NAMES[1], NAMES[2], "cost");
    for (int i = 0; i < count; i++) {
        static const int COLUMNS[SHOWN_MEASURES] = {9, 10, 7};
        fprintf(out, "  %2d %-*s", i + 1, width, rivals[i]->kernel);
        for (int m = 0; m < SHOWN_MEASURES; m++)
            fprintf(out, " %*.0f", COLUMNS[m], measuresOf(rivals[i]).of[m]);
        fprintf(out, " %9s  %s\n", emuCostFragment(costPerLaunch(rivals[i])).text,
                emuNameOfLimit(emuBoundOf(&rivals[i]->estimate)));
    }
    for (int i = 1; i < count; i++) writeChange(out, i + 1, rivals[i - 1], rivals[i]);
}
