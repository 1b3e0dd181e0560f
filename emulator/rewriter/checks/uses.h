// What a name inside a function stands for. In any doubt, the answer is "nothing known".
#pragma once

#include "../syntax/symbols.h"

typedef struct {
    const Symbols *symbols;
    const Tokens *tokens;
    const Function *function;
    int end; // the } of its body
} Body;

Body bodyOf(const Symbols *symbols, const Function *function);

// Whether it has an "if constexpr", whose other branch may hold anything.
bool discardsCode(const Body *body);

// The next name after `index` that is evaluated, so not one in a sizeof; else the body's end.
int nextName(const Body *body, int index);

// Whether the function may itself declare the name at `index`.
bool mayBeLocal(const Body *body, int index);

// The kinds that the name at `index` can have there; 0 if it may be a local one.
unsigned kindsAt(const Body *body, int index);

// The ( of the call, if the name at `index` is called; else -1.
int argumentsOf(const Tokens *tokens, int index);

// Whether the name at `index` is declared among the function's parameters.
bool isParameter(const Body *body, int index);

// Whether the brackets at `open` surely hold a value that is known only at run time.
bool holdsRunTimeValue(const Body *body, int open);

// Whether `kinds` has some of `allowed`, and nothing else.
static inline bool onlyMeans(unsigned kinds, unsigned allowed)
{
    return kinds && !(kinds & ~allowed);
}

// language.c: for each name in device code that nvcc compiles.
void checkDeviceName(const Body *body, int index);
