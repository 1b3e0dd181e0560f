// What the threads of a block need to work together.
#pragma once

#include "lexer.h"

// Adds to the edits of the other passes, so it runs last.
void rewriteCooperation(Tokens *tokens);

// The rest is for the parts of that pass.

// A kernel, a device function or a device lambda: where its declaration starts, and its braces.
typedef struct {
    int start, open, close;
    bool isKernel;
} DeviceCode;

// These keep the edits that the token has already, and put the new text closest to it.
void putBefore(Token *token, const char *text);
void putAfter(Token *token, const char *text);

void dropTokens(Tokens *tokens, int first, int end);
// On one line, and without edits.
const char *textBetween(const Tokens *tokens, int first, int end);
int startOfStatement(const Tokens *tokens, int index);
