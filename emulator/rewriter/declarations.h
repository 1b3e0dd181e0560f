// Rewrites kernels, device functions and device variables. emulator/launch.h shows the result.
#pragma once

#include "lexer.h"

void rewriteDeclarations(Tokens *tokens);
