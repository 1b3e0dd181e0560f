// Estimates what a launch would cost an H100. docs/counters.md describes the model, and says how
// often it is right.
#pragma once

#include "footprints.h"

// The parts of a GPU that work side by side, so that the busiest one sets the pace.
typedef enum {
    BY_MEMORY,
    BY_L2,
    BY_L1,
    BY_SHARED,
    BY_CONSTANT,
    BY_COLLISIONS,
    BY_ARITHMETIC,
    BY_LATENCY,
    BY_BARRIERS,
    BY_BLOCKS,
    LIMITS
} Limit;

typedef struct {
    double cycles[LIMITS]; // of one SM, if it had to do all of that part's work
} Estimate;

// demand.c adds up what the running launch asks of each part.

void emuBeginEstimate(const EmuKernel *kernel);
// Returns whether it repeats a load, and so costs nothing.
bool emuEstimateRequest(const Request *request, Cost cost, EmuBuffer *buffer, unsigned warp);
// The block's warps have all come to a barrier, or to their ends.
void emuEstimateMeeting(bool atBarrier);
Estimate emuTakeEstimate(const EmuKernel *kernel);

// model.c

double emuCostOfEstimate(const Estimate *estimate);
Limit emuBoundOf(const Estimate *estimate);
const char *emuNameOfLimit(Limit limit);
