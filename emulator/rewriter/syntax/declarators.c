#include "declarators.h"

#define CUDA_WORDS "__device__ __host__ __global__ __constant__ __managed__ __shared__ __noinline__"
#define QUALIFIERS \
    "const volatile __const __restrict __restrict__ __attribute__ alignas " CUDA_WORDS

static const char *const NO_TYPES =
    QUALIFIERS " static extern inline __inline __inline__ constexpr constinit thread_local "
               "__thread register mutable typedef friend typename virtual __extension__";
// After "using" comes the name that it declares.
static const char *const KEYWORD_TYPES =
    "void bool char short int long float double signed unsigned auto wchar_t __int128 _Complex "
    "__complex__ decltype using";
static const char *const NEITHER_TYPE_NOR_NAME =
    "return else do case default goto throw delete new sizeof not and or xor if for while switch "
    "break continue operator co_return co_yield asm __asm __asm__";

bool specifiersSay(const Tokens *tokens, Specifiers specifiers, const char *words)
{
    return findAny(tokens, specifiers.first, specifiers.end, words) < specifiers.end;
}

static bool isFreeName(const Tokens *tokens, int index, int limit)
{
    return index < limit && tokens->at[index].isName && !tokenIsAny(tokens, index, NO_TYPES) &&
           !tokenIsAny(tokens, index, NEITHER_TYPE_NOR_NAME);
}

static bool opensAttribute(const Tokens *tokens, int index)
{
    return tokenIs(tokens, index, "[") && tokenIs(tokens, index + 1, "[");
}

static int afterQualifiers(const Tokens *tokens, int index, int limit)
{
    while (index < limit &&
           (tokenIsAny(tokens, index, QUALIFIERS) || opensAttribute(tokens, index)))
        index = stepOver(tokens, index);
    return index;
}

// Steps over a name such as ::a::b<int>::c, whose last part becomes `last`.
static int afterQualifiedName(const Tokens *tokens, int index, int limit, int *last)
{
    *last = -1;
    for (index += tokenIs(tokens, index, "::");; index++) {
        index += tokenIs(tokens, index, "template");
        if (!isFreeName(tokens, index, limit)) return index;
        *last = index++;
        bool hasArguments = tokenIs(tokens, index, "<") && !tokenIs(tokens, index + 1, "<") &&
                            stepOver(tokens, index) > index + 1;
        if (hasArguments) index = stepOver(tokens, index);
        if (!tokenIs(tokens, index, "::")) return index;
    }
}

// From after the struct, class, union or enum.
static int afterTaggedType(const Tokens *tokens, int index, int limit, Specifiers *specifiers)
{
    index = afterQualifiers(tokens, index + tokenIsAny(tokens, index, "class struct"), limit);
    index = afterQualifiedName(tokens, index, limit, &specifiers->tag);
    if (!tokenIsAny(tokens, index, "{ : final")) return index;
    int body = findAny(tokens, index, limit, "{ ;");
    return body < limit && tokenIs(tokens, body, "{") ? stepOver(tokens, body) : body;
}

static Specifiers readSpecifiers(const Tokens *tokens, int first, int limit)
{
    Specifiers specifiers = {first, first, -1, -1};
    int index = first;
    for (bool hasType = false; index < limit;) {
        bool isLinkage = tokenIs(tokens, index - 1, "extern") && tokens->at[index].text[0] == '"';
        if (tokenIsAny(tokens, index, NO_TYPES) || isLinkage || opensAttribute(tokens, index)) {
            index = stepOver(tokens, index);
        } else if (tokenIs(tokens, index, "template")) {
            index = tokenIs(tokens, index + 1, "<") ? stepOver(tokens, index + 1) : index + 1;
        } else if (tokenIsAny(tokens, index, KEYWORD_TYPES)) {
            hasType = true;
            index = stepOver(tokens, index);
        } else if (tokenIsAny(tokens, index, "struct class union enum")) {
            hasType = true;
            index = afterTaggedType(tokens, index + 1, limit, &specifiers);
        } else if (tokenIsAny(tokens, index, "__typeof__ typeof")) {
            hasType = true;
            index = stepOver(tokens, index + 1);
        } else {
            int last, after = afterQualifiedName(tokens, index, limit, &last);
            // In "struct { ... } __device__ name;" the type has gone before.
            bool followsBody = index > first && tokenIs(tokens, first - 1, "}") &&
                               tokenIsAny(tokens, after, "; [ = ,");
            if (last < 0 || followsBody || (hasType && !isFreeName(tokens, after, limit))) break;
            hasType = true;
            specifiers.type = last;
            index = after;
        }
    }
    specifiers.end = index < limit ? index : limit;
    return specifiers;
}

// (*name), (&name) and (Class::*name); and (name), where it cannot be a call.
static bool opensGroup(const Tokens *tokens, int index, Specifiers specifiers)
{
    if (!tokenIs(tokens, index, "(")) return false;
    return tokenIsAny(tokens, index + 1, "* &") ||
           (tokenIs(tokens, index + 2, "::") && tokenIs(tokens, index + 3, "*")) ||
           (specifiers.type < 0 && tokenIs(tokens, index + 2, ")"));
}

// Returns the index after the name, or where that would be.
static int readPrefixAndName(const Tokens *tokens, Declarator *declarator, int index, int limit)
{
    for (;; index++) {
        index = afterQualifiers(tokens, index, limit);
        if (index >= limit) return limit;
        if (tokenIs(tokens, index + 1, "::") && tokenIs(tokens, index + 2, "*")) index += 2;
        bool isEllipsis = tokenIs(tokens, index, ".") && tokenIs(tokens, index + 1, ".");
        if (isEllipsis) index += 2;
        if (opensGroup(tokens, index, declarator->specifiers))
            declarator->isGrouped = true;
        else if (!isEllipsis && !tokenIsAny(tokens, index, "* &"))
            break;
        declarator->isPointer |= tokenIs(tokens, index, "*");
        declarator->isReference |= tokenIs(tokens, index, "&");
        declarator->isPack |= isEllipsis;
    }
    int last, after = afterQualifiedName(tokens, index, limit, &last);
    if (last == index) declarator->name = last;
    declarator->isSpecialization = last == index && after > last + 1;
    return after;
}

static Declarator readDeclarator(const Tokens *tokens, Specifiers specifiers, int first, int limit)
{
    Declarator declarator = {specifiers, .name = -1, .initializer = -1};
    int index = readPrefixAndName(tokens, &declarator, first, limit);
    declarator.endOfBounds = declarator.name + 1;
    while (!declarator.isSpecialization && index < limit && tokenIs(tokens, index, "[") &&
           !opensAttribute(tokens, index))
        declarator.endOfBounds = index = stepOver(tokens, index);
    if (declarator.isGrouped) index = first;
    for (; index < limit && !tokenIsAny(tokens, index, ", ; ) ] }");
         index = stepOver(tokens, index)) {
        if (tokenIs(tokens, declarator.initializer, "(") && tokenIs(tokens, index, "{"))
            break; // a function's body
        if (declarator.initializer < 0 &&
            tokenIsAny(tokens, index, declarator.isGrouped ? "= {" : "= { ("))
            declarator.initializer = index;
    }
    declarator.end = index < limit ? index : limit;
    return declarator;
}

Declarators readDeclarators(const Tokens *tokens, int first, int limit)
{
    Declarators list = {0};
    Specifiers specifiers = readSpecifiers(tokens, first, limit);
    for (int next = specifiers.end;; next = endOfList(list) + 1) {
        Declarator declarator = readDeclarator(tokens, specifiers, next, limit);
        APPEND(&list, declarator);
        if (declarator.end == limit || !tokenIs(tokens, declarator.end, ",")) return list;
    }
}

Declarators readParameters(const Tokens *tokens, int open, int close)
{
    Declarators list = {0};
    for (int first = open + 1; first < close; first = endOfList(list) + 1) {
        Specifiers specifiers = readSpecifiers(tokens, first, close);
        APPEND(&list, readDeclarator(tokens, specifiers, specifiers.end, close));
    }
    return list;
}

static const Declarator NO_DECLARATOR = {.name = -1};

static Declarator declaratorAmong(const Tokens *tokens, Declarators list, int name)
{
    for (int i = 0; i < list.count; i++) {
        Specifiers specifiers = list.at[i].specifiers;
        bool isComparison = tokenIs(tokens, name + 1, "=") && tokenIs(tokens, name + 2, "=");
        if (list.at[i].name == name && specifiers.end > specifiers.first && !isComparison &&
            tokenIsAny(tokens, name + 1, "= ; , [ ( { : ) __attribute__"))
            return list.at[i];
    }
    return NO_DECLARATOR;
}

// "a * b" is a product, and "float(b)" a cast, unless the brackets must hold parameters.
static Declarator parameterNamed(const Tokens *tokens, int open, int name)
{
    int close = tokens->at[open].partner;
    Declarator found = declaratorAmong(tokens, readParameters(tokens, open, close), name);
    bool mayBeValue = found.isGrouped || ((found.isPointer || found.isReference) &&
                                          found.specifiers.type == found.specifiers.first);
    bool holdsParameters = tokenIs(tokens, open - 1, "]") || tokenIs(tokens, close + 1, "{");
    return mayBeValue && !holdsParameters ? NO_DECLARATOR : found;
}

// A : may end a label or belong to a ?:, and a } may end a block or an initializer. So each place
// at which the statement may start is tried.
static Declarator variableNamed(const Tokens *tokens, int open, int name, int inside)
{
    for (int first = inside; first > open; first--) {
        int partner = tokens->at[first].partner;
        if (partner >= 0 && partner < first) first = partner;
        if (first - 1 != open && !tokenIsAny(tokens, first - 1, "; } : ) else do")) continue;
        Declarator found =
            declaratorAmong(tokens, readDeclarators(tokens, first, tokens->at[open].partner), name);
        if (found.name >= 0 || tokenIs(tokens, first - 1, ";")) return found;
    }
    return NO_DECLARATOR;
}

Declarator declaratorOf(const Tokens *tokens, int name)
{
    int inside = name, open = enclosingBracket(tokens, name);
    bool isGroup = tokenIs(tokens, open, "(") && tokens->at[open].partner == name + 1 &&
                   (open == name - 1 || tokenIsAny(tokens, open + 1, "* &")) &&
                   !tokenIsAny(tokens, open - 1, "if while switch");
    if (isGroup) open = enclosingBracket(tokens, inside = open);
    if (tokenIs(tokens, open, "{") ||
        (tokenIs(tokens, open, "(") && tokenIs(tokens, open - 1, "for")))
        return variableNamed(tokens, open, name, inside);
    if (!tokenIs(tokens, open, "(")) return NO_DECLARATOR;
    if (!tokenIsAny(tokens, open - 1, "if while switch")) return parameterNamed(tokens, open, name);
    Declarator found = variableNamed(tokens, open, name, inside);
    bool compares = tokenIs(tokens, found.initializer + 1, "="); // as in f(&x) == 0
    return tokenIsAny(tokens, found.initializer, "= {") && !compares ? found : NO_DECLARATOR;
}
