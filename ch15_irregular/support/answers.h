// The host's answers for sparseProduct and graphSearch.
#pragma once

#include "matrices.h"

#include <float.h>

// Whole numbers from 1 to 4.
static inline void initialVector(float *x, int n)
{
    primerInitialFractions(x, n);
    for (int i = 0; i < n; i++) x[i] = 1 + floorf(4 * x[i]);
}

// In whatever order a row is added, each of its terms brings at most two roundings. Whole numbers
// bring none, while a float holds every partial sum.
static inline bool checkSparseProduct(Csr A, const float *x, const float *found)
{
    int wrong = 0, first = A.rows, tooLarge = -1;
    double expected = 0;
    PARALLEL_FOR(8 * (size_t)A.entries)
    for (int row = 0; row < A.rows; row++) {
        double sum = 0, above = 0, terms = A.rowStarts[row + 1] - A.rowStarts[row];
        bool isWhole = true;
        for (int e = A.rowStarts[row]; e < A.rowStarts[row + 1]; e++) {
            double term = (double)A.values[e] * x[A.columns[e]];
            sum += term;
            above += term > 0 ? term : 0;
            isWhole &= fabs(term) < 1 << 24 && term == (int)term;
        }
        double size = fmax(above, above - sum); // no partial sum is larger
        double tolerance = isWhole && size <= 1 << 24 ? 0 : terms * (size * FLT_EPSILON + FLT_MIN);
        if (fabs(found[row] - sum) <= tolerance) continue;
        PRIMER_OMP(critical)
        {
            wrong++;
            if (row < first) first = row, expected = sum;
            if (size > FLT_MAX) tooLarge = row;
        }
    }
    if (tooLarge >= 0)
        failWith(EXIT_BAD_OPTION, "a float cannot hold the sums of row %d. Scale the matrix down",
                 tooLarge + 1);
    if (wrong)
        printNote("%d of %d elements differ. The first is [%d]: host %.9g, device %.9g", wrong,
                  A.rows, first, expected, found[first]);
    return wrong == 0;
}

// Gives each vertex its level, or -1. Returns the number of levels.
static inline int searchOnHost(Csr graph, int source, int *levels, int *queue)
{
    int reached = 1;
    memset(levels, 0xFF, graph.rows * sizeof(int));
    levels[queue[0] = source] = 0;
    for (int next = 0; next < reached; next++)
        for (int v = queue[next], e = graph.rowStarts[v]; e < graph.rowStarts[v + 1]; e++)
            if (levels[graph.columns[e]] < 0)
                levels[queue[reached++] = graph.columns[e]] = levels[v] + 1;
    int depth = levels[queue[reached - 1]] + 1;
    say("From vertex %d, the search reaches %d in %d levels.\n", source, reached, depth);
    return depth;
}
