// Finds out by trial whether a block's results depend on a value that CUDA leaves undefined.
#pragma once

#include "checker.h"

void checkAbsentLane(EmuAbsentLane *read);

// True in a copy of the process, which checks nothing, and only notes what the block writes.
extern bool isInTrial;
void noteTrialAccess(const EmuBuffer *buffer, const Access *access);
// These three do nothing outside a trial.
void noteTrialOutput(const char *text);
void endTrialWithBlock(void);
void abandonTrial(void);
