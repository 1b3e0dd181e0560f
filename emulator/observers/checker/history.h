// Puts into words what the shadow has found: races, and reads of what nothing has written.
#pragma once

#include "shadow.h"

void reportUnwritten(const EmuBuffer *buffer, const Access *access);
// For an access of the running kernel or, if there is none, of the running copy.
void reportRace(const EmuBuffer *buffer, const Access *access, const Verdict *verdict);
// `access` is the write of an asynchronous copy that has been waited for.
void checkLanding(const EmuBuffer *buffer, const Access *access);
