// Rewrites what is declared __global__, __device__, __constant__ or __managed__.
#include "declarations.h"

#include "errors.h"
#include "launches.h"
#include "outline.h"
#include "ptx.h"
#include "refusals.h"
#include "variables.h"

static const char *const SPACES = "__global__ __device__ __host__ __constant__ __managed__";
static const char *const QUALIFIERS =
    "const volatile __restrict__ __restrict struct class enum union typename register";
static const char *const BASIC_TYPES = "void bool char short int long float double signed unsigned";

static const char *kernelAttribute = "";

int stepOver(const Tokens *tokens, int index)
{
    if (tokenIsAny(tokens, index, "__attribute__ alignas decltype") &&
        tokenIs(tokens, index + 1, "("))
        index++;
    if (tokens->at[index].partner > index) return tokens->at[index].partner + 1;
    if (!tokenIs(tokens, index, "<")) return index + 1;
    int depth = 0;
    for (int i = index; i < tokens->count && !tokenIsAny(tokens, i, "; { ) ] }"); i++) {
        if (tokens->at[i].partner > i) i = tokens->at[i].partner;
        depth += tokenIs(tokens, i, "<") - tokenIs(tokens, i, ">");
        if (depth == 0) return i + 1;
    }
    return index + 1; // it was less-than
}

int findAny(const Tokens *tokens, int index, int end, const char *words)
{
    while (index < end && !tokenIsAny(tokens, index, words)) index = stepOver(tokens, index);
    return index < end ? index : end;
}

int declaredName(const Tokens *tokens, int first, int end)
{
    int stop = findAny(tokens, first, end, "= [ { ("), name = stop - 1;
    if (tokenIs(tokens, stop, "(") && tokenIs(tokens, stop + 1, "*"))
        name = tokens->at[stop].partner - 1;
    bool named = name >= first && tokens->at[name].isName && !tokenIs(tokens, name - 1, "::") &&
                 !tokenIsAny(tokens, name, QUALIFIERS) && !tokenIsAny(tokens, name, BASIC_TYPES);
    return named ? name : -1;
}

bool declaredWith(const Tokens *tokens, int index, int name, const char *words)
{
    while (index > 0 && tokens->at[index - 1].isName) index--;
    return findAny(tokens, index, name, words) < name;
}

static void rewriteBody(Tokens *tokens, int open, bool deviceOnly)
{
    for (int i = open; i < tokens->at[open].partner; i++) {
        Token *token = &tokens->at[i];
        if (deviceOnly && opensLaunch(tokens, i))
            refuseFeature(tokens, i, "<<<", "launches from a kernel");
        if (opensAssembly(tokens, i) && (deviceOnly || translatePtx(tokens, i)))
            rewritePtx(tokens, i);
        if (deviceOnly && tokenIs(tokens, i, "static")) rewriteVariables(tokens, i, IN_FUNCTION);
        if (tokenIsAny(tokens, i, "__assert_fail _assert")) token->replacement = "emuAssertFailed";
        if (tokenIs(tokens, i, "__assert_rtn")) token->replacement = "emu::assertFailed";
        if (tokenIs(tokens, i, "printf") && !tokenIsAny(tokens, i - 1, ". ->")) {
            token->replacement = "emuPrintf";
            if (tokenIs(tokens, i - 2, "std")) tokens->at[i - 2].replacement = "";
        }
    }
}

// The lambda's captures: by value, but pointers pass through the runtime, which learns their names.
static const char *capturesOf(const Tokens *tokens, int open)
{
    const char *captures = "=";
    for (int first = open + 1, close = tokens->at[open].partner, next; first < close;
         first = next + 1) {
        next = findAny(tokens, first, close, ",");
        int name = declaredName(tokens, first, next), type = first;
        while (tokenIsAny(tokens, type, QUALIFIERS)) type++;
        if (name <= type || tokenIs(tokens, name - 1, ".")) continue; // a lone type, or a pack
        const char *text = tokenText(tokens, name);
        captures =
            tokenIs(tokens, name - 1, "&")
                ? newText("%s, &%s = *emu::argument(&%s, \"%s\")", captures, text, text, text)
                : newText("%s, %s = emu::argument(%s, \"%s\")", captures, text, text, text);
    }
    return captures;
}

static bool isAscii(const Token *name)
{
    for (int i = 0; i < name->length; i++)
        if (name->text[i] == '\\' || (unsigned char)name->text[i] >= 0x80) return false;
    return true;
}

static void rewriteKernel(Tokens *tokens, int keyword)
{
    Declaration kernel = readDeclaration(tokens, keyword, tokens->count);
    int open = kernel.parameters, name = kernel.name;
    if (kernel.kind != FUNCTION || name < 0) return;
    // Any other type may be void under another name, as with enable_if.
    if (declaredWith(tokens, keyword, name, "bool char short int long float double unsigned *"))
        refuse(
            tokens, name,
            "a __global__ function must return void. Have it write its result through a pointer.");
    if (declaredWith(tokens, keyword, name, "__host__ __device__"))
        refuse(tokens, name, "a __global__ function cannot also be __host__ or __device__");

    if (!isAscii(&tokens->at[name]))
        refuse(tokens, name, "nvcc takes only ASCII letters in the name of a kernel. Rename it.");
    if (kernel.body < 0) return;
    int body = kernel.body, end = endOfBody(tokens, &kernel);
    const char *quotedName = newText("\"%s\"", tokenText(tokens, name));
    tokens->at[body].after =
        newText(" emu::launch(%s, new (emu::Closure{}) auto([%s]() mutable %s -> void {",
                quotedName, capturesOf(tokens, open), kernelAttribute);
    tokens->at[end].before = "})); ";
    for (int i = body; i < end; i++)
        if (tokenIsAny(tokens, i, "__func__ __FUNCTION__ __PRETTY_FUNCTION__"))
            tokens->at[i].replacement = quotedName;
    rewriteBody(tokens, body, true);
}

// A lambda's keywords follow its captures.
static bool marksLambda(const Tokens *tokens, int keyword)
{
    while (tokenIsAny(tokens, keyword - 1, SPACES)) keyword--;
    return tokenIs(tokens, keyword - 1, "]") &&
           !tokenIs(tokens, tokens->at[keyword - 1].partner + 1, "[");
}

static void rewriteFunctionOrVariable(Tokens *tokens, int keyword, Reach reach)
{
    Declaration d = readDeclaration(tokens, keyword, tokens->count);
    if (marksLambda(tokens, keyword)) {
        d.kind = FUNCTION;
        d.body = findAny(tokens, keyword, tokens->count, "{ ;");
    }
    if (d.kind != FUNCTION)
        rewriteVariables(tokens, keyword, reach);
    else if (tokenIs(tokens, d.body, "{"))
        rewriteBody(tokens, d.body, !declaredWith(tokens, keyword, d.body, "__host__"));
}

void rewriteDeclarations(Tokens *tokens, bool relocatable)
{
    for (int i = 0; i < tokens->count; i++) {
        if (tokens->at[i].text[0] != '_') continue;
        if (tokenIs(tokens, i, "__emuFlattenKernels")) kernelAttribute = "__attribute__((flatten))";
        if (tokenIs(tokens, i, "__noinline__") && !tokenIsAny(tokens, i - 1, "( , :: ["))
            tokens->at[i].replacement = "";
        if (!tokenIsAny(tokens, i, SPACES)) continue;
        tokens->at[i].replacement = "";
        if (tokenIs(tokens, i, "__global__"))
            rewriteKernel(tokens, i);
        else if (!tokenIs(tokens, i, "__host__"))
            rewriteFunctionOrVariable(tokens, i, relocatable ? IN_ALL_FILES : IN_THIS_FILE);
    }
}
