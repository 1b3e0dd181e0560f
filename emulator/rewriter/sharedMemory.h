// Rewrites __shared__ declarations. emulator/cooperation.h shows the result.
#pragma once

#include "cooperation.h"

// `within` is NULL outside a function.
void rewriteSharedMemory(Tokens *tokens, int keyword, const DeviceCode *within);
