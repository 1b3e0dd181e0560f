// Rewrites kernels, device functions and device variables. emulator/launch.h shows the result.
#pragma once

#include "lexer.h"

// `relocatable` is nvcc's -rdc=true.
void rewriteDeclarations(Tokens *tokens, bool relocatable);

// The index after the token at `index`, and after all that it encloses: brackets of any kind,
// template arguments or an attribute.
int stepOver(const Tokens *tokens, int index);

// The first of `words` at this level of nesting, or `end`.
int findAny(const Tokens *tokens, int index, int end, const char *words);

// The name that the tokens from `first` to before `end` declare; -1 if they give none.
int declaredName(const Tokens *tokens, int first, int end);

// Whether the declaration around `index` says one of `words` before its name.
bool declaredWith(const Tokens *tokens, int index, int name, const char *words);
