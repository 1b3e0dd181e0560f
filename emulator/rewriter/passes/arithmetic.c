// Has each statement of device code tell the counters how much arithmetic it holds:
//
//   sum += a[i] * x;    emu::compute(1, 0); sum += a[i] * x;
//
// The numbers are a rough count of a GPU's instructions, and then of its shuffles. Of an index,
// only a division is counted, and the heads of loops are left out: nvcc folds most of the rest
// away.
#include "passes.h"

#include <ctype.h>
#include <string.h>

enum { DIVISION = 12 };

static const struct {
    const char *names;
    int instructions;
} FUNCTIONS[] = {
    {"min max fminf fmaxf fmin fmax fabsf abs fmaf fma __popc __ffs __clz floorf ceilf", 1},
    {"__expf __logf __log2f __sinf __cosf __fdividef rsqrtf exp2f mma_sync", 8},
    {"sqrtf expf __powf", 12},
    {"logf log2f log10f log1pf expm1f sinf cosf tanhf erff atanf asinf acosf sqrt rsqrt", 28},
    {"tanf sincosf atan2f fmodf exp log log2 sin cos tanh erf", 48},
    {"powf pow tan atan2 fmod", 80},
};
static const char *const SHUFFLES =
    "__shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync shfl shfl_up "
    "shfl_down shfl_xor __reduce_add_sync __reduce_min_sync __reduce_max_sync";

typedef struct {
    int instructions, shuffles;
} Work;

// A number, or a name in capitals. To divide by such a one takes no division.
static bool looksConstant(const Tokens *tokens, int first, int end)
{
    for (int i = first; i < end; i++) {
        if (tokenIs(tokens, i, "sizeof")) return true;
        if (!tokens->at[i].isName || tokenIs(tokens, i, "warpSize")) continue;
        if (strpbrk(tokenText(tokens, i), "abcdefghijklmnopqrstuvwxyz")) return false;
    }
    return true;
}

static bool endsOperand(const Tokens *tokens, int index)
{
    const Token *token = &tokens->at[index];
    return tokenIsAny(tokens, index, ") ]") || isdigit((unsigned char)token->text[0]) ||
           (token->isName && !tokenIsAny(tokens, index, "return const float double int char"));
}

static bool dividesByVariable(const Tokens *tokens, int sign, int end)
{
    int divisor = sign + 1 + tokenIs(tokens, sign + 1, "=");
    return divisor < end && !looksConstant(tokens, divisor, stepOver(tokens, divisor));
}

static Work workIn(const Tokens *tokens, int first, int end)
{
    Work work = {0};
    int products = 0, sums = 0;
    bool declaresIndex =
        tokenIsAny(tokens, first + tokenIs(tokens, first, "const"), "int unsigned long size_t");
    for (int i = first, indexEnd = declaresIndex ? end : 0; i < end; i++) {
        if (tokenIs(tokens, i, "[") && i > indexEnd) indexEnd = tokens->at[i].partner;
        if (tokenIsAny(tokens, i, "/ %") && dividesByVariable(tokens, i, end))
            work.instructions += DIVISION;
        work.shuffles += tokenIsAny(tokens, i, SHUFFLES);
        for (int f = 0; f < COUNT_OF(FUNCTIONS) && tokenIs(tokens, i + 1, "("); f++)
            if (tokenIsAny(tokens, i, FUNCTIONS[f].names))
                work.instructions += FUNCTIONS[f].instructions;
        if (i < indexEnd || !endsOperand(tokens, i - 1)) continue;
        products += tokenIsAny(tokens, i, "* / %");
        sums += tokenIsAny(tokens, i, "+ -");
        work.instructions += tokenIsAny(tokens, i, "& | ^ ?");
    }
    work.instructions += products > sums ? products : sums; // a product and a sum are fused
    return work;
}

static void announce(Tokens *tokens, int first, int end, Work work, bool needsBraces)
{
    if (!work.instructions && !work.shuffles) return;
    Token *token = &tokens->at[first], *last = &tokens->at[end - 1];
    token->before = newText("%s emu::compute(%d, %d); %s", needsBraces ? "{" : "",
                            work.instructions, work.shuffles, token->before ? token->before : "");
    if (needsBraces) last->after = newText("%s }", last->after ? last->after : "");
}

static int skipBrackets(const Tokens *tokens, int index)
{
    return tokens->at[index].partner > index ? tokens->at[index].partner + 1 : index + 1;
}

static int after(const Tokens *tokens, int index, int limit, const char *word)
{
    while (index < limit && !tokenIs(tokens, index, word)) index = skipBrackets(tokens, index);
    return index < limit ? index + 1 : limit;
}

// Returns the index after the statement. `isBody`: it is all that an if or a loop governs.
static int countStatement(Tokens *tokens, int first, int limit, bool isBody)
{
    if (first >= limit) return limit;
    if (tokenIs(tokens, first, "{")) {
        int close = tokens->at[first].partner;
        for (int i = first + 1; i < close;) i = countStatement(tokens, i, close, false);
        return skipBrackets(tokens, first);
    }
    if (tokenIs(tokens, first, "[") && tokenIs(tokens, first + 1, "[")) // an attribute
        return tokenIs(tokens, skipBrackets(tokens, first), "{")
                   ? countStatement(tokens, skipBrackets(tokens, first), limit, isBody)
                   : after(tokens, first, limit, ";");
    if (tokenIs(tokens, first, "case") || tokenIs(tokens, first + 1, ":"))
        return countStatement(tokens, after(tokens, first, limit, ":"), limit, isBody);
    if (tokenIs(tokens, first, "do"))
        return after(tokens, countStatement(tokens, first + 1, limit, true), limit, ";");
    if (!tokenIsAny(tokens, first, "if for while switch")) {
        int end = after(tokens, first, limit, ";");
        if (!tokenIsAny(tokens, first, "constexpr enum struct using typedef static_assert") &&
            !holdsAny(tokens, first, end, "__shared__"))
            announce(tokens, first, end, workIn(tokens, first, end), isBody);
        return end;
    }
    int open = first + 1 + tokenIs(tokens, first + 1, "constexpr"),
        body = skipBrackets(tokens, open);
    int end = countStatement(tokens, body, limit, true);
    if (!tokenIs(tokens, first, "if")) return end;
    if (tokenIs(tokens, end, "else")) end = countStatement(tokens, end + 1, limit, true);
    Work test = workIn(tokens, open, body);
    test.instructions++;
    if (open == first + 1) announce(tokens, first, end, test, isBody);
    return end;
}

void countArithmetic(Tokens *tokens)
{
    if (!runtimeAsksFor(tokens, "__emuCountsArithmetic")) return;
    DeviceFunctions functions = findDeviceFunctions(tokens, startOfProgram(tokens));
    for (const DeviceFunction *each = functions.at; each < functions.at + functions.count; each++)
        if (!each->isNested && tokens->at[each->open].origin == FROM_USER &&
            !saysBeforeName(tokens, &each->declaration, "constexpr consteval"))
            countStatement(tokens, each->open, each->close + 1, false);
}
