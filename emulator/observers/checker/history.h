// Puts into words what the shadow has found: races, and reads of what nothing has written.
#pragma once

#include "diagnostics.h"
#include "shadow.h"

void reportUnwritten(const EmuBuffer *buffer, const Access *access);
// For an access of the running kernel or, if there is none, of the running copy or free. Returns
// the diagnostic, if it is a new one.
Diagnostic *reportRace(const EmuBuffer *buffer, const Access *access, const Verdict *verdict);
// `access` is the write of an asynchronous copy that has been waited for.
void checkLanding(const EmuBuffer *buffer, const Access *access);
void checkFreeInStream(const EmuBuffer *buffer);

// A barrier tells how many of the block's threads have returned before it.
void noteBarrierReached(EmuLocation location);
void noteBarrierPassed(void);
void forgetBarriers(void);

// sameValue.c

// False unless this is a store that races with stores alone.
bool putsOffClash(const EmuBuffer *buffer, const Access *access, const Verdict *verdict);
// Before anything can put another store in order after those.
void judgeClashes(void);
// The same, unless they are the running thread's, whose last store may be still to come.
void judgeClashesOfOthers(void);
