// Refuses what nvcc refuses where host code and device code meet. In the emulator both are plain
// C++, so it would run, and then fail when handed in. In any doubt, code is let through.
#pragma once

#include "symbols.h"

typedef struct {
    bool relocatable;      // nvcc's -rdc=true
    bool relaxedConstexpr; // nvcc's --expt-relaxed-constexpr
} Dialect;

void checkHostCode(const Symbols *symbols);
void checkDeviceCode(const Symbols *symbols, Dialect dialect);
