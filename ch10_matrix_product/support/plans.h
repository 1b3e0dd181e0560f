// The options by which a student overrules a plan, and the line that shows it.
#pragma once

#include "../tuned/splitK.h"

#define PLAN_OPTIONS                                                                      \
    "option:   --tile RxC  the rows and columns of C for a block [chosen by the shape]\n" \
    "option:   --splits N  the parts into which each sum is cut [chosen by the shape]\n"

static inline const Tiling *findTiling(const char *name, const Tiling *tilings, int count)
{
    ShortText known = {""};
    for (int t = 0; t < count; t++) {
        ShortText own = shortText("%dx%d", tilings[t].rows, tilings[t].cols);
        if (strcmp(name, own.text) == 0) return &tilings[t];
        known = shortText("%s%s%s", known.text,
                          t == 0          ? ""
                          : t < count - 1 ? ", "
                                          : " or ",
                          own.text);
    }
    failWith(EXIT_BAD_OPTION, "--tile '%s': expected %s", name, known.text);
}

static inline Plan planByOptions(const Options *options, Product product, const Tiling *tilings,
                                 int count)
{
    const char *tile = extraOption(options, "--tile");
    int splits = extraCount(options, "--splits", 0, MAX_SPLITS);
    if (tile) tilings = findTiling(tile, tilings, count);
    Plan plan = choosePlan(product, tilings, tile ? 1 : count, splits, options->device);
    // The host has A and B already, and still needs C. The device needs all three, and the parts.
    double bytesC = sizeof(float) * (double)plan.M * plan.N;
    double bytesAB = (double)plan.inputBytes * plan.K * ((double)plan.M + plan.N);
    primerRequireRoom(primerRoomNow(), bytesC, bytesAB + bytesC + (double)bytesOfParts(&plan));
    return plan;
}

static inline void reportPlan(const Options *options, const char *name, Product product, Plan plan,
                              dim3 grid, Timing timing, bool verified)
{
    Tiling tiling = plan.tiling;
    ProductStep step = {name, dim3(tiling.threads), tiling.rows, tiling.cols, 0, plan.splits};
    reportProduct(options, product, step, grid, timing, verified);
    say("plan: --tile %dx%d --splits %d, which is %.2f waves of %d blocks\n", tiling.rows,
        tiling.cols, plan.splits, plan.waves, plan.sms * tiling.blocksPerSm);
}
