// What the threads of a block need to work together.
#pragma once

#include "lexer.h"

// Adds to the edits of the other passes, so it runs last.
void rewriteCooperation(Tokens *tokens);
