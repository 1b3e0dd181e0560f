// For the checker: has the program announce what the compiler's hooks cannot see.
#pragma once

#include "lexer.h"

// Whether the emulator's headers have asked for this.
bool isWatched(const Tokens *tokens);
// Adds to the edits of all other passes.
void rewriteForWatching(Tokens *tokens);
