// Finds and rewrites kernel<<<grid, block>>>(arguments).
#pragma once

#include "lexer.h"

bool opensLaunch(const Tokens *tokens, int index);
void rewriteLaunches(Tokens *tokens);
