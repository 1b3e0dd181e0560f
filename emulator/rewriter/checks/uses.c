#include "uses.h"

static const char *const UNEVALUATED =
    "sizeof decltype alignof __alignof__ __typeof__ typeof noexcept static_assert __attribute__";

Body bodyOf(const Symbols *symbols, const Function *function)
{
    const Tokens *tokens = symbols->tokens;
    return (Body){symbols, tokens, function, endOfBody(tokens, &function->declaration)};
}

bool discardsCode(const Body *body)
{
    for (int i = body->function->declaration.body; i < body->end; i++)
        if (tokenIs(body->tokens, i, "if") && tokenIs(body->tokens, i + 1, "constexpr"))
            return true;
    return false;
}

int nextName(const Body *body, int index)
{
    const Tokens *tokens = body->tokens;
    while (++index < body->end) {
        if (!tokens->at[index].isName) continue;
        if (!tokenIsAny(tokens, index, UNEVALUATED)) return index;
        while (tokenIsAny(tokens, index + 1, "* & ::")) index++;
        index = stepOver(tokens, index + 1) - 1;
    }
    return body->end;
}

int argumentsOf(const Tokens *tokens, int index)
{
    int open = tokenIs(tokens, index + 1, "<") ? stepOver(tokens, index + 1) : index + 1;
    return tokenIs(tokens, open, "(") ? open : -1;
}

// The names in an enum, in a lambda's captures and in "auto [a, b]" have no declarator.
static bool isListedAsNew(const Tokens *tokens, int index)
{
    if (!tokenIsAny(tokens, index - 1, ", [ { &")) return false;
    int open = enclosingBracket(tokens, index);
    if (tokenIs(tokens, open, "{"))
        return !tokenIs(tokens, index - 1, "&") && holdsAny(tokens, open - 7, open, "enum");
    bool indexes =
        tokenIsAny(tokens, open - 1, "] )") || (open > 0 && nameEndingAt(tokens, open - 1) >= 0 &&
                                                !tokenIsAny(tokens, open - 1, "auto return"));
    return tokenIs(tokens, open, "[") && !indexes;
}

static bool mayDeclare(const Tokens *tokens, int index)
{
    return isListedAsNew(tokens, index) ||
           tokenIsAny(tokens, index - 1, "struct class union enum") ||
           declaratorOf(tokens, index).name >= 0;
}

static int findName(const Tokens *tokens, int first, int end, int name)
{
    while (first < end && !sameToken(&tokens->at[first], &tokens->at[name])) first++;
    return first;
}

bool isParameter(const Body *body, int index)
{
    const Tokens *tokens = body->tokens;
    Declarators parameters = parametersOf(tokens, &body->function->declaration);
    for (int i = 0; i < parameters.count; i++) {
        int name = parameters.at[i].name;
        if (name >= 0 && sameToken(&tokens->at[name], &tokens->at[index])) return true;
    }
    return false;
}

bool mayBeLocal(const Body *body, int index)
{
    const Declaration *d = &body->function->declaration;
    if (holdsName(body->tokens, d->first, d->start, index) ||
        holdsName(body->tokens, d->parameters, d->body, index))
        return true;
    for (int i = d->body; (i = findName(body->tokens, i + 1, index + 1, index)) <= index;)
        if (mayDeclare(body->tokens, i)) return true;
    return false;
}

unsigned kindsAt(const Body *body, int index)
{
    const Tokens *tokens = body->tokens;
    const Symbol *symbol = symbolAt(body->symbols, index);
    unsigned kinds = symbol->kinds;
    if (tokenIsAny(tokens, index - 1, ". ->")) {
        // The object's type may be a template's argument, or be declared in a function.
        const Declaration *d = &body->function->declaration;
        kinds = d->start > d->first ? 0 : symbol->asMember;
    } else if (tokenIs(tokens, index - 1, "::")) {
        int scope = nameEndingAt(tokens, index - 2);
        bool usersScope = scope >= 0 && symbolAt(body->symbols, scope)->kinds & SCOPE;
        kinds = usersScope ? kinds | symbol->asMember : 0;
    } else if (body->function->isMember) {
        kinds |= symbol->asMember;
    }
    return kinds && !tokenIs(tokens, index + 1, "::") && !mayBeLocal(body, index) ? kinds : 0;
}

static bool isCounter(const Body *body, int index)
{
    const Tokens *tokens = body->tokens;
    for (int i = body->function->declaration.body;
         (i = findName(tokens, i + 1, body->end, index)) < body->end;) {
        bool stepped = tokenIs(tokens, i + 1, "+") && tokenIsAny(tokens, i + 2, "+ =");
        stepped |= tokenIs(tokens, i - 1, "+") && tokenIs(tokens, i - 2, "+");
        if (stepped || (tokenIs(tokens, i + 1, "=") &&
                        tokenIsAny(tokens, i + 2, "threadIdx blockIdx blockDim")))
            return true;
    }
    return false;
}

bool holdsRunTimeValue(const Body *body, int open)
{
    const Tokens *tokens = body->tokens;
    for (int i = open; (i = nextName(body, i)) < tokens->at[open].partner && i < body->end;) {
        if (tokenIsAny(tokens, i - 1, ". -> ::")) continue;
        if (tokenIsAny(tokens, i, "threadIdx blockIdx")) return true;
        // A member may be a constant, as a fragment's num_elements is.
        if (!tokenIs(tokens, i + 1, ".") && (isParameter(body, i) || isCounter(body, i)))
            return true;
    }
    return false;
}
