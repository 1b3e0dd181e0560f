// What the checker tells the journal of emulator/journal.h.
#pragma once

#include "checker.h"

// While this is true, the journal must be told of every access.
extern bool journalIsOpen;
// For an access that lies inside a buffer of global memory.
void noteInJournal(const Access *access);
// While the kernel's buffers can still be read.
void endKernelInJournal(const EmuKernel *kernel);
