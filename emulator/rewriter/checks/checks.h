// Reports what nvcc would refuse, and what the emulator lacks. The checks edit nothing.
//
// In the emulator host code and device code are both plain C++, so a mix-up of the execution spaces
// would run, and then fail when handed in. In any doubt, code is let through.
#pragma once

#include "../syntax/symbols.h"

typedef struct {
    bool relocatable;      // nvcc's -rdc=true
    bool relaxedConstexpr; // nvcc's --expt-relaxed-constexpr
} Dialect;

void checkHostCode(const Symbols *symbols);
void checkDeviceCode(const Symbols *symbols, Dialect dialect);
void reportMissingFeatures(const Tokens *tokens);
void checkLanguage(const Symbols *symbols);
