// What the emulator lacks.
#pragma once

#include "lexer.h"

void refuseMissingFeatures(const Tokens *tokens);
void refuseFeature(const Tokens *tokens, int index, const char *name, const char *feature);
