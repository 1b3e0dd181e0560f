// Each kernel's share of what the whole program costs.
#include "profiler.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 12 };

static int costlierFirst(const void *left, const void *right)
{
    const Share *a = left, *b = right;
    if (a->cost != b->cost) return a->cost < b->cost ? 1 : -1;
    return strcmp(a->costliest->kernel, b->costliest->kernel);
}

Share *emuSharesOf(const Profile *profiles, int *count)
{
    Share *shares = NULL;
    *count = 0;
    for (const Profile *each = profiles; each; each = each->next) {
        int i = 0;
        while (i < *count && strcmp(shares[i].costliest->kernel, each->kernel) != 0) i++;
        if (i == *count) {
            shares = emuResize(shares, (size_t)++*count * sizeof *shares);
            shares[i] = (Share){.costliest = each};
        }
        if (wholeCost(each) > wholeCost(shares[i].costliest)) shares[i].costliest = each;
        shares[i].launches += each->launches;
        shares[i].cost += wholeCost(each);
    }
    if (shares) qsort(shares, (size_t)*count, sizeof *shares, costlierFirst);
    return shares;
}

static void writeRow(FILE *out, int width, const char *name, Share share, double total)
{
    fprintf(out, "  %-*s %8" PRIu64 " %11s %5s%%", width, name, share.launches,
            emuCostFragment(share.cost).text, emuNumberFragment(100 * share.cost / total).text);
    if (share.costliest)
        fprintf(out, "  %s", emuNameOfLimit(emuBoundOf(&share.costliest->estimate)));
    fputc('\n', out);
}

void emuWriteShares(FILE *out, const Share *shares, int count)
{
    int shown = count > MOST_ROWS ? MOST_ROWS - 1 : count;
    char others[32];
    int width = snprintf(others, sizeof others, "%d others", count - shown);
    Share rest = {0};
    double total = 0;
    for (int i = 0; i < count; i++) {
        int length = (int)strlen(shares[i].costliest->kernel);
        if (i < shown && length > width) width = length;
        if (i >= shown) rest.launches += shares[i].launches, rest.cost += shares[i].cost;
        total += shares[i].cost;
    }
    fprintf(out,
            "\nEach kernel's share of the estimated cost, worst first:\n  %-*s launches %11s  "
            "share  bound by\n",
            width, "kernel", "cost");
    for (int i = 0; i < shown; i++)
        writeRow(out, width, shares[i].costliest->kernel, shares[i], total);
    if (shown < count) writeRow(out, width, others, rest, total);
}
