#include "emulator/totals.h"

#include "../checker/listeners.h"

static void (*waiting)(void);

static void onAccessed(const EmuBuffer *buffer, const Access *access, bool races)
{
    (void)buffer, (void)access, (void)races;
    if (waiting) waiting();
    waiting = NULL;
}

void emuCallAtFirstAccess(void (*function)(void))
{
    static Listener listener = {.accessed = onAccessed};
    waiting = function;
    addListener(&listener);
}
