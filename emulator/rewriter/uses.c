#include "uses.h"

#include "declarations.h"

static const char *const UNEVALUATED =
    "sizeof decltype alignof __alignof__ __typeof__ typeof noexcept static_assert __attribute__";
static const char *const BEFORE_A_VALUE = "return else do case throw delete sizeof and or not";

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

static int enclosingBracket(const Tokens *tokens, int index)
{
    for (index--; index >= 0 && tokens->at[index].partner < index; index--)
        if (tokens->at[index].partner >= 0) index = tokens->at[index].partner;
    return index;
}

// Whether the name that ends at `last` could be a type, as in "T *p", and not a factor, as in "a *
// p".
static bool mayBeType(const Body *body, int last)
{
    const Tokens *tokens = body->tokens;
    int name = nameEndingAt(tokens, last);
    if (name < 0) return false;
    if (name < last) // or it is "a < b && c > p"
        return !holdsAny(tokens, name, last, "& |") ||
               symbolAt(body->symbols, name)->meanings & TYPE;
    if (tokenIsAny(tokens, name - 1, ". ->")) return false;
    if (tokenIsAny(tokens, name - 1, "; { } :: :") ||
        symbolAt(body->symbols, name)->meanings & TYPE)
        return true;
    if (tokenIsAny(tokens, name - 1, "( ,")) { // a lambda's parameter, or the start of a for
        int open = enclosingBracket(tokens, name);
        return tokenIsAny(tokens, open - 1, "] for if while");
    }
    return tokens->at[name - 1].isName && !tokenIsAny(tokens, name - 1, BEFORE_A_VALUE);
}

static bool mayDeclare(const Body *body, int index)
{
    const Tokens *tokens = body->tokens;
    int before = index - 1;
    if (tokenIs(tokens, before, "(") && tokenIs(tokens, index + 1, ")")) before--; // int (n);
    bool inBrackets = before != index - 1;
    while (tokenIsAny(tokens, before, "* &")) before--;
    if (tokenIs(tokens, before, "(") && before < index - 1 && tokenIs(tokens, index + 1, ")"))
        return tokenIsAny(tokens, index + 2, "( [ ="); // int (*f)(int)
    if (tokenIsAny(tokens, before,
                   "void bool char short int long float double signed unsigned auto "
                   "const volatile __restrict__ __restrict"))
        return !inBrackets || tokenIsAny(tokens, before - 1, "; {");
    if (inBrackets) return false;
    if (tokenIsAny(tokens, before, ", [ {")) {
        int open = enclosingBracket(tokens, index);
        bool indexes = open > 0 && nameEndingAt(tokens, open - 1) >= 0 &&
                       !tokenIsAny(tokens, open - 1, "auto return");
        if (tokenIs(tokens, open, "[")) return !indexes && !tokenIsAny(tokens, open - 1, "] )");
        if (tokenIs(tokens, before, "{")) return holdsAny(tokens, open - 5, open, "enum");
        return tokenIs(tokens, open, "{") || tokenIsAny(tokens, open - 1, "for if switch");
    }
    if (tokenIsAny(tokens, before, ") }")) { // decltype(x) n, or struct {...} n
        int open = tokens->at[before].partner;
        return tokenIs(tokens, before, ")") ? tokenIsAny(tokens, open - 1, UNEVALUATED)
                                            : tokenIsAny(tokens, index + 1, "; , [ = {");
    }
    if (before == index - 1 && tokens->at[before].isName)
        return !tokenIsAny(tokens, before, BEFORE_A_VALUE);
    return tokenIsAny(tokens, index + 1, "= ; , [ ( { : )") && mayBeType(body, before);
}

static int findName(const Tokens *tokens, int first, int end, int name)
{
    while (first < end && !sameToken(&tokens->at[first], &tokens->at[name])) first++;
    return first;
}

bool isParameter(const Body *body, int index)
{
    const Tokens *tokens = body->tokens;
    int open = body->function->declaration.parameters, close = tokens->at[open].partner;
    for (int first = open + 1, next; first < close; first = next + 1) {
        next = findAny(tokens, first, close, ",");
        int name = declaredName(tokens, first, next);
        if (name > first && sameToken(&tokens->at[name], &tokens->at[index])) return true;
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
        if (mayDeclare(body, i)) return true;
    return false;
}

unsigned meaningsAt(const Body *body, int index)
{
    const Tokens *tokens = body->tokens;
    const Symbol *symbol = symbolAt(body->symbols, index);
    unsigned meanings = symbol->meanings;
    if (tokenIsAny(tokens, index - 1, ". ->")) {
        // The object's type may be a template's argument, or be declared in a function.
        const Declaration *d = &body->function->declaration;
        meanings = d->start > d->first ? 0 : symbol->asMember;
    } else if (tokenIs(tokens, index - 1, "::")) {
        int scope = nameEndingAt(tokens, index - 2);
        bool usersScope = scope >= 0 && symbolAt(body->symbols, scope)->meanings & SCOPE;
        meanings = usersScope ? meanings | symbol->asMember : 0;
    } else if (body->function->isMember) {
        meanings |= symbol->asMember;
    }
    return meanings && !tokenIs(tokens, index + 1, "::") && !mayBeLocal(body, index) ? meanings : 0;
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
        if (tokenIsAny(tokens, i, "threadIdx blockIdx") || isParameter(body, i) ||
            isCounter(body, i))
            return true;
    }
    return false;
}
