// Changes to tokens. Each pass adds to the edits of those before it.
#pragma once

#include "tokens.h"

#include <stdio.h>

// These keep the edits that the token has already, and put the new text closest to it.
void putBefore(Token *token, const char *text);
void putAfter(Token *token, const char *text);

void dropTokens(Tokens *tokens, int first, int end);
// For a variable that has become a reference: decltype(name) still gives the declared type.
void keepDeclaredType(Tokens *tokens, int name);
// On one line, and without edits.
const char *textBetween(const Tokens *tokens, int first, int end);

// Line markers and spacing are kept, so the compiler's messages point into the user's file.
void writeTokens(const Tokens *tokens, FILE *out);
