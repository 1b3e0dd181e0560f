// Cuts a namespace or a class into its declarations. It reads their shape, and knows no types.
#pragma once

#include "lexer.h"

typedef enum { FUNCTION, CLASS, NAMESPACE, OTHER } DeclarationKind;

enum { ON_HOST = 1, ON_DEVICE = 2, AS_KERNEL = 4 };

// Token indexes; -1 for a part that it lacks.
typedef struct {
    DeclarationKind kind;
    int first, end; // `end` is the token after it
    int start;      // after any template <...> and [[attribute]]
    int name;
    int parameters, body; // the ( and the {
    unsigned spaces;      // what its CUDA keywords say; 0 if it has none
} Declaration;

// The declaration that starts at `first` and ends by `limit`. It has at least one token.
Declaration readDeclaration(const Tokens *tokens, int first, int limit);

// The } of its body, or the end of the tokens if that is missing.
int endOfBody(const Tokens *tokens, const Declaration *declaration);

// Whether one of `words` stands before its name, outside any brackets.
bool saysBeforeName(const Tokens *tokens, const Declaration *declaration, const char *words);

// The name in "name" or "name<...>" that ends at `last`; -1 if there is none.
int nameEndingAt(const Tokens *tokens, int last);

// The < that the > at `close` answers; -1 if there is none.
int startOfTemplateArguments(const Tokens *tokens, int close);

// Whether the token at `name` also stands from `first` to before `end`.
bool holdsName(const Tokens *tokens, int first, int end, int name);

// Whether one of `words` stands from `first` to before `end`, at any depth.
bool holdsAny(const Tokens *tokens, int first, int end, const char *words);
