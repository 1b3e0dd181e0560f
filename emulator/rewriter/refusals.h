// What the emulator lacks, and what device code may not do.
#pragma once

#include "lexer.h"

void refuseMissingFeatures(const Tokens *tokens);
void refuseInDeviceCode(const Tokens *tokens, int index);
