// The counts for a reader: the kernels' shares, and then for some of them the tables, the total,
// and what is wasteful.
#include "profiler.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Rivals are all shown, and so are a few other profiles. Of more, only the costliest kernels are.
enum { MOST_RIVALS = 24, FEW_PROFILES = 4, COSTLIEST_KERNELS = 3, BRIEF_ROWS = 5 };

static const struct {
    const char *name, *transactions, *verdict;
} HEADINGS[] = {[IN_GLOBAL] = {"global memory", "sectors", "bytes used"},
                [IN_SHARED] = {"shared memory", "wavefronts", "conflict"},
                [IN_CONSTANT] = {"constant memory", "addresses", "conflict"},
                [IN_TEXTURE] = {"textures", "sectors", "bytes used"}};

static const char *shortLocation(const Line *line) { return emuWithoutFolder(line->location); }

static int widest(const Profile *profile, const char *(*textOf)(const Line *), const char *heading)
{
    size_t width = strlen(heading);
    for (int i = 0; i < profile->lineCount; i++)
        if (strlen(textOf(&profile->lines[i])) > width) width = strlen(textOf(&profile->lines[i]));
    return (int)width;
}

static Fragment verdictOn(const Line *line)
{
    Fragment verdict;
    Cost cost = line->cost;
    if (cost.broadcasts == cost.requests)
        snprintf(verdict.text, sizeof verdict.text, "broadcast");
    else if (collides(line))
        snprintf(verdict.text, sizeof verdict.text, "%u collide", cost.collisionDegree);
    else if (spaceOf(line) == IN_GLOBAL || spaceOf(line) == IN_TEXTURE)
        snprintf(verdict.text, sizeof verdict.text, "%.1f%%", usedPercent(cost));
    else
        snprintf(verdict.text, sizeof verdict.text, cost.conflictDegree > 1 ? "%u-way" : "none",
                 cost.conflictDegree);
    return verdict;
}

static void writeTable(FILE *out, const Profile *profile, Space space, bool isBrief)
{
    int placeWidth = widest(profile, shortLocation, "global memory"),
        nameWidth = widest(profile, arrayName, "");
    int rows = 0;
    for (const Line *line = profile->lines; line < profile->lines + profile->lineCount; line++) {
        if (spaceOf(line) != space) continue;
        if (rows++ == 0)
            fprintf(out, "  %-*s %9s %11s %11s\n", placeWidth + 9 + nameWidth, HEADINGS[space].name,
                    "requests", HEADINGS[space].transactions, HEADINGS[space].verdict);
        if (isBrief && rows > BRIEF_ROWS) continue;
        fprintf(out, "  %-*s  %-6s %-*s %9" PRIu64 " %11" PRIu64 " %11s\n", placeWidth,
                shortLocation(line), accessName(line->example.request.kind), nameWidth,
                arrayName(line), line->cost.requests, line->cost.transactions,
                verdictOn(line).text);
    }
    if (isBrief && rows > BRIEF_ROWS) fprintf(out, "  and %d more\n", rows - BRIEF_ROWS);
}

static void writeTotal(FILE *out, const Profile *profile)
{
    fprintf(out, "  Estimated cost %s%s, bound by %s.\n",
            emuCostFragment(costPerLaunch(profile)).text, profile->launches > 1 ? " a launch" : "",
            emuNameOfLimit(emuBoundOf(&profile->estimate)));
    double barriers = ratio(profile->barriers, profile->launches * volumeOf(profile->grid));
    fprintf(out, "  %.0f%% of the lanes are at work", emuActivePercent(profile));
    if (profile->barriers)
        fprintf(out, ", and each block passes %s barrier%s", emuNumberFragment(barriers).text,
                barriers == 1 ? "" : "s");
    fputs(".\n", out);
}

static void writeProfile(FILE *out, const Profile *profile, bool isBrief)
{
    fprintf(out, "\n%s, grid %s, block %s", profile->kernel, emuShapeFragment(profile->grid).text,
            emuShapeFragment(profile->block).text);
    if (profile->launches > 1) fprintf(out, ", %" PRIu64 " launches in all", profile->launches);
    fputs(profile->lineCount ? "\n" : "\n  It uses neither global nor shared memory.\n", out);
    for (Space space = IN_GLOBAL; space < IN_REGISTERS; space++)
        writeTable(out, profile, space, isBrief);
    if (profile->lineCount == 0 && profile->arithmetic.requests == 0) return;
    emuWriteReuse(out, profile, isBrief);
    writeTotal(out, profile);
    emuWriteFindings(out, profile, isBrief);
}

// Each is in a group with the first earlier one that it rivals. No group has a single member.
typedef struct {
    const Profile *at[MOST_RIVALS];
    const Profile *leaders[MOST_RIVALS];
    int count;
} Rivals;

static bool isAmong(const Rivals *rivals, const Profile *profile)
{
    for (int i = 0; i < rivals->count; i++)
        if (rivals->at[i] == profile) return true;
    return false;
}

static Rivals findRivals(const Profile *profiles)
{
    Rivals rivals = {0};
    for (const Profile *first = profiles; first && rivals.count + 1 < MOST_RIVALS;
         first = first->next) {
        if (isAmong(&rivals, first)) continue;
        int before = rivals.count;
        for (const Profile *each = first; each && rivals.count < MOST_RIVALS; each = each->next) {
            if (each != first && (!emuAreRivals(first, each) || isAmong(&rivals, each))) continue;
            rivals.leaders[rivals.count] = first;
            rivals.at[rivals.count++] = each;
        }
        if (rivals.count == before + 1) rivals.count = before;
    }
    return rivals;
}

void emuWriteReport(FILE *out, const Profile *profiles, bool isWhole)
{
    if (!profiles) {
        fputs("\nNo kernel ran, so there is nothing to count.\n", out);
        return;
    }
    int kernels;
    Share *shares = emuSharesOf(profiles, &kernels);
    if (kernels > 1) emuWriteShares(out, shares, kernels);

    Rivals rivals = findRivals(profiles);
    int others = -rivals.count;
    for (const Profile *each = profiles; each; each = each->next) others++;
    isWhole |= others <= FEW_PROFILES;
    fputs("\nMemory accesses as the emulator counts them, the most wasteful line first:\n", out);
    for (int i = 0; !isWhole && i < kernels && i < COSTLIEST_KERNELS; i++) {
        if (isAmong(&rivals, shares[i].costliest)) continue;
        writeProfile(out, shares[i].costliest, kernels > 1);
        others--;
    }
    for (const Profile *each = profiles; each; each = each->next)
        if (isWhole || isAmong(&rivals, each)) writeProfile(out, each, false);
    if (!isWhole)
        fprintf(out, "\n%d more kinds of launch are left out. %s.\n", others,
                kernels > 1 ? "See them with --kernel NAME, or --all" : "See them with --all");

    for (int first = 0, end = 0; first < rivals.count; first = end) {
        while (end < rivals.count && rivals.leaders[end] == rivals.at[first]) end++;
        emuWriteComparison(out, &rivals.at[first], end - first);
    }
    fputs("\nA cost is an estimate from these counts, and no time. It leaves out the launches\nand "
          "the copies.\n",
          out);
    free(shares);
}
