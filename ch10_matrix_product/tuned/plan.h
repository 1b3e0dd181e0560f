// A plan cuts a product into blocks: C into tiles, and each sum into parts. The plan with the least
// estimated time is chosen. Lesson 13 plans in the same way.
#pragma once

#include "../../common/lab/products.h"

typedef struct Plan Plan;

// One of a program's kernels.
typedef struct {
    int rows, cols; // of C, for a block
    int step;       // the terms of the sums that it takes at a time
    int threads, blocksPerSm;
    void (*launch)(const Plan *plan, const void *d_A, const void *d_B, float *d_C);
} Tiling;

struct Plan {
    int M, N, K, inputBytes;
    int sms, pace; // the second is the multiply-adds that an SM finishes in a cycle
    Tiling tiling;
    unsigned tiles; // of C
    int splits;     // the parts of each sum
    int depth;      // the terms in each part, of which the last may have fewer
    double waves;
};

// Round figures, fitted to an H100's times for 40 shapes. They only have to rank the plans.
enum { INPUT_BYTES_PER_CYCLE = 32, RESULT_BYTES_PER_CYCLE = 12 }; // for each SM
enum { LATENCY_CYCLES = 4000, LAUNCH_CYCLES = 8000 };
enum { MAX_SPLITS = 512, MAX_SPLIT_WAVES = 4 }; // these limit the memory that the parts take

static inline double estimateCycles(Plan plan)
{
    // A block multiplies, loads and stores. A wave lasts as long as a full SM takes for its blocks.
    double rows = plan.tiling.rows, cols = plan.tiling.cols;
    double block = rows * cols * plan.depth / plan.pace;
    block += (rows + cols) * plan.depth * plan.inputBytes / INPUT_BYTES_PER_CYCLE;
    block += rows * cols * sizeof(float) / RESULT_BYTES_PER_CYCLE;
    double cycles = ceil(plan.waves) * (plan.tiling.blocksPerSm * block + LATENCY_CYCLES);
    if (plan.splits == 1) return cycles;

    // A second kernel reads the parts, and writes C.
    double moved = (plan.splits + 1.0) * plan.M * plan.N * sizeof(float);
    return cycles + LAUNCH_CYCLES + moved / (plan.sms * RESULT_BYTES_PER_CYCLE);
}

// Each part has whole steps, so there may be fewer parts than were asked for.
static inline Plan withTiling(Plan plan, Tiling tiling, int splits)
{
    plan.tiling = tiling;
    plan.tiles =
        blocksFor((size_t)blocksFor(plan.M, tiling.rows) * blocksFor(plan.N, tiling.cols), 1);
    plan.depth = (int)blocksFor(plan.K, (size_t)splits * tiling.step) * tiling.step;
    plan.splits = (int)blocksFor(plan.K, plan.depth);
    plan.waves = (double)plan.tiles * plan.splits / (plan.sms * tiling.blocksPerSm);
    return plan;
}

// `splits` is the number of parts, or 0 to have that chosen too.
static inline Plan choosePlan(Product product, const Tiling *tilings, int count, int splits,
                              int device)
{
    Plan best = {};
    best.M = paddedSide(product, product.M);
    best.N = paddedSide(product, product.N);
    best.K = paddedSide(product, product.K);
    best.inputBytes = product.type.bytes;
    best.sms = deviceAttribute(cudaDevAttrMultiProcessorCount, device);
    best.pace = multiplyAddsPerCycle(product.type, device);
    if (best.pace == 0) best.pace = 128; // a GPU that is newer than the course
    best = withTiling(best, tilings[0], splits ? splits : 1);
    for (int t = 0; t < count; t++)
        for (int parts = splits ? splits : 1; parts <= (splits ? splits : MAX_SPLITS); parts++) {
            Plan plan = withTiling(best, tilings[t], parts);
            if (estimateCycles(plan) < estimateCycles(best)) best = plan;
            if (plan.waves > MAX_SPLIT_WAVES) break;
        }
    return best;
}
