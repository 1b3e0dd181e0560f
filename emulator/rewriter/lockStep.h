// Older code counts on a warp's lanes making each volatile access together. This marks those
// accesses as steps, at which the runtime lets the other lanes catch up. That also gives a turn to
// the thread that a loop over a volatile flag is waiting for.
#pragma once

#include "cooperation.h"

// A name that is declared volatile, or as a pointer to something volatile, and where it is in
// scope.
typedef struct {
    int name, end;
} Volatile;

typedef struct {
    bool any;
    Volatile *names;
    int count;
} Volatiles;

Volatiles findVolatiles(const Tokens *tokens, int first);
void keepLanesInStep(Tokens *tokens, DeviceCode code, const Volatiles *volatiles);
