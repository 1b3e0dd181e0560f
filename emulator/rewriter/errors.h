// Errors in the user's file, printed as a compiler prints them.
#pragma once

#include "lexer.h"

// A message that has been given for that line is not given again.
void refuse(const Tokens *tokens, int index, const char *message);
void warnAt(const Tokens *tokens, int index, const char *message);
int refusalCount(void);
