// In device code, an array becomes the middle of three, whose outer two are its fences:
//
//   float a[4];    float a_emuRoom[3][4], (&a)[4] = emu::middleOf(a_emuRoom);
//                  emu::LocalArray a_emuArray(a_emuRoom, "a");
//
// In host code it is only announced, as are the variables that a copy names. Whatever is not
// plainly one of these is left alone. emulator/watchers.h has the other half.
#include "watching.h"

#include "cooperation.h"
#include "declarations.h"
#include "symbols.h"

#include <string.h>

static const char *const NO_PLAIN_DECLARATION =
    "return else do delete throw goto case new sizeof not and or xor using typedef static extern "
    "constexpr thread_local register operator co_return co_yield __shared__ __constant__ "
    "__device__";
static const char *const NUMBER_TYPES = "bool char short int long float double signed unsigned";
static const char *const VECTORS =
    "float2 float4 int2 int4 uint2 uint4 double2 double4 char2 char4 uchar2 uchar4 short2 short4 "
    "ushort2 ushort4 long2 ulong2 longlong2 ulonglong2";
static const char *const COPIES = "cudaMemcpy cudaMemcpyAsync cudaMemcpy2D cudaMemcpy2DAsync "
                                  "cudaMemcpyToSymbol cudaMemcpyToSymbolAsync cudaMemcpyFromSymbol "
                                  "cudaMemcpyFromSymbolAsync";

bool isWatched(const Tokens *tokens)
{
    for (int i = 0; i < tokens->count && !tokenIs(tokens, i, "emuEndOfRuntime"); i++)
        if (tokens->at[i].text[0] == '_' && tokenIs(tokens, i, "__emuWatched")) return true;
    return false;
}

// The words of a declaration's type.
typedef struct {
    int first, end;
} TypeWords;

static bool isNumber(const Tokens *tokens, TypeWords type)
{
    for (int i = type.first; i < type.end; i++)
        if (!tokenIsAny(tokens, i, NUMBER_TYPES)) return false;
    return true;
}

// The declarator runs from `name` to before `end`, with its sizes up to `rest`.
static bool canFence(const Tokens *tokens, TypeWords type, int name, int rest, int end)
{
    if (tokenIs(tokens, name + 2, "]") ||
        holdsAny(tokens, type.first, type.end, "const volatile auto"))
        return false;
    return rest == end || (tokenIs(tokens, rest, "=") && isNumber(tokens, type));
}

static const char *fence(Tokens *tokens, TypeWords type, int name, int rest, int end)
{
    const char *text = tokenText(tokens, name), *sizes = textBetween(tokens, name + 1, rest);
    const char *rooms = rest < end ? "3"
                                   : newText("emu::roomsFor(sizeof(%s%s))",
                                             textBetween(tokens, type.first, type.end), sizes);
    putAfter(&tokens->at[name], newText("_emuRoom[%s]", rooms));
    if (rest < end) putAfter(&tokens->at[rest], " {{}, ");
    putBefore(&tokens->at[end], newText("%s, (&%s)%s = emu::middleOf(%s_emuRoom)",
                                        rest < end ? "}" : "", text, sizes, text));
    return newText(" emu::LocalArray %s_emuArray(%s_emuRoom, \"%s\");", text, text, text);
}

static void watchArrays(Tokens *tokens, int first, int limit, bool onDevice)
{
    TypeWords type = {first, first};
    while (tokens->at[type.end].isName) type.end++;
    if (holdsAny(tokens, first, type.end, NO_PLAIN_DECLARATION)) return;
    type.end--; // the last word is the first name
    if (type.end <= first || !tokenIsAny(tokens, type.end + 1, "[ , =")) return;
    int end = findAny(tokens, type.end, limit, ";");
    if (end == limit) return;

    const char *announcements = "";
    for (int name = type.end, next; name < end; name = next + 1) {
        next = findAny(tokens, name, end, ",");
        int rest = name + 1;
        while (tokenIs(tokens, rest, "[")) rest = stepOver(tokens, rest);
        if (!tokens->at[name].isName || rest == name + 1) continue;
        const char *text = tokenText(tokens, name), *announcement = "";
        if (!onDevice)
            announcement = newText(" emu::LocalArray %s_emuArray(&%s, sizeof %s, \"%s\");", text,
                                   text, text, text);
        else if (canFence(tokens, type, name, rest, next))
            announcement = fence(tokens, type, name, rest, next);
        announcements = newText("%s%s", announcements, announcement);
    }
    if (*announcements) putAfter(&tokens->at[end], announcements);
}

static bool opensType(const Tokens *tokens, int open)
{
    int first = startOfStatement(tokens, open);
    if (tokenIs(tokens, first - 1, ":")) first = startOfStatement(tokens, first - 1);
    return findAny(tokens, first, open, "struct class union enum") < open &&
           !tokenIs(tokens, open - 1, ")");
}

// A jump may not pass an object that has a constructor, so a switch's own arrays stay unwatched,
// as do those after a goto.
static void watchBlock(Tokens *tokens, int open, int firstJump, bool onDevice)
{
    int close = tokens->at[open].partner;
    bool isBlock = tokenIs(tokens, open, "{");
    if (isBlock && opensType(tokens, open)) return;
    if (tokenIs(tokens, open - 1, ")") &&
        tokenIs(tokens, tokens->at[open - 1].partner - 1, "switch"))
        isBlock = false;
    for (int i = open + 1; i < close && i < firstJump; i++) {
        if (isBlock && tokenIsAny(tokens, i - 1, "; { }")) watchArrays(tokens, i, close, onDevice);
        if (tokens->at[i].partner <= i) continue;
        watchBlock(tokens, i, firstJump, onDevice);
        i = tokens->at[i].partner;
    }
}

// The variable that an argument such as `(void *)&h` or `s.values` starts with; or -1.
static int firstVariable(const Tokens *tokens, int at)
{
    for (;;) {
        int after = stepOver(tokens, at);
        if (tokenIs(tokens, at, "("))
            at = tokens->at[after].isName || tokenIsAny(tokens, after, "& (") ? after : at + 1;
        else if (tokenIsAny(tokens, at, "reinterpret_cast static_cast const_cast"))
            at = stepOver(tokens, at + 1) + 1;
        else if (tokenIs(tokens, at, "&"))
            at++;
        else
            break;
    }
    bool isWhole = tokenIs(tokens, at - 1, "&") && tokenIsAny(tokens, at + 1, ", )");
    return tokens->at[at].isName && (isWhole || tokenIs(tokens, at + 1, ".")) ? at : -1;
}

// Such a one has been announced already, and a template could not take it if its length varies.
static bool isDeclaredAsArray(const Tokens *tokens, int body, int name)
{
    for (int i = body; i < name; i++) {
        if (!sameToken(&tokens->at[i], &tokens->at[name]) || !tokenIs(tokens, i + 1, "[")) continue;
        int first = startOfStatement(tokens, i);
        bool followsType = tokens->at[i - 1].isName && !tokenIsAny(tokens, i - 1, "else return");
        if (followsType || (tokenIsAny(tokens, i - 1, ", >") && !tokenIs(tokens, first - 1, "(")))
            return true;
    }
    return false;
}

static void nameVariable(Tokens *tokens, int body, int first, int end)
{
    int name = firstVariable(tokens, first);
    if (name < 0 || name >= end || isDeclaredAsArray(tokens, body, name)) return;
    const char *text = tokenText(tokens, name), *before = tokens->at[first].before;
    tokens->at[first].before = newText("((void)emu::nameVariable<decltype(%s)>(%s, \"%s\"), %s",
                                       text, text, text, before ? before : "");
    putBefore(&tokens->at[end], ")");
}

static void watchCopy(Tokens *tokens, int body, int call)
{
    int second = tokenIsAny(tokens, call, "cudaMemcpy2D cudaMemcpy2DAsync") ? 2 : 1;
    int close = tokens->at[call + 1].partner;
    for (int position = 0, first = call + 2, next; first < close; position++, first = next + 1) {
        next = findAny(tokens, first, close, ",");
        if (position == 0 || position == second) nameVariable(tokens, body, first, next);
    }
}

// `(float4 *)p` becomes `(float4 *)(emu::Recast<float4 *>)p`.
static void watchCast(Tokens *tokens, int vector)
{
    int first = vector - tokenIs(tokens, vector - 1, "const");
    int close = vector + 2, operand = close + 1;
    if (tokenIs(tokens, first - 2, "reinterpret_cast") && tokenIs(tokens, close, ">"))
        tokens->at[first - 2].replacement = "emu::recast";
    else if (tokenIs(tokens, first - 1, "(") && tokenIs(tokens, close, ")") &&
             !tokenIs(tokens, first - 2, "sizeof") &&
             (tokens->at[operand].isName || tokenIsAny(tokens, operand, "( &")))
        putAfter(&tokens->at[close],
                 newText("(emu::Recast<%s>)", textBetween(tokens, first, close)));
}

void rewriteForWatching(Tokens *tokens)
{
    Symbols symbols = readSymbols(tokens);
    for (int f = 0; f < symbols.functionCount; f++) {
        const Declaration *function = &symbols.functions[f].declaration;
        int open = function->body, close = endOfBody(tokens, function);
        if (close >= tokens->count || tokens->at[open].origin != FROM_USER) continue;
        if (saysBeforeName(tokens, function, "constexpr consteval")) continue;
        bool onDevice = function->spaces & (ON_DEVICE | AS_KERNEL);
        int firstJump = open;
        while (firstJump < close && !tokenIs(tokens, firstJump, "goto")) firstJump++;
        watchBlock(tokens, open, firstJump, onDevice);
        for (int i = open; i < close; i++) {
            if (tokenIs(tokens, i, "__syncthreads") && tokenIs(tokens, i + 2, ")"))
                tokens->at[i].replacement = newText("emu::numberedBarrier<%d>", i);
            if (onDevice && tokenIs(tokens, i + 1, "*") && tokenIsAny(tokens, i, VECTORS))
                watchCast(tokens, i);
            if (tokenIs(tokens, i + 1, "(") && tokenIsAny(tokens, i, COPIES))
                watchCopy(tokens, open, i);
        }
    }
    for (Token *token = tokens->at; token < tokens->at + tokens->count; token++)
        if (token->replacement && strcmp(token->replacement, "emuPrintf") == 0)
            token->replacement = "emu::checkedPrintf";
}
