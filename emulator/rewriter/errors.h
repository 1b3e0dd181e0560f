// Errors in the user's file, printed as a compiler prints them.
#pragma once

#include "lexer.h"

void refuse(const Tokens *tokens, int index, const char *message);
int refusalCount(void);
