// Finds the device code, and tells the runtime what it must know of a kernel before that runs.
#include "cooperation.h"

#include "declarations.h"
#include "lockStep.h"
#include "sharedMemory.h"

void putBefore(Token *token, const char *text)
{
    token->before = newText("%s%s", token->before ? token->before : "", text);
}

void putAfter(Token *token, const char *text)
{
    token->after = newText("%s%s", text, token->after ? token->after : "");
}

const char *textBetween(const Tokens *tokens, int first, int end)
{
    const char *text = "";
    for (int i = first; i < end; i++) {
        bool apart =
            i > first && tokens->at[i - 1].text + tokens->at[i - 1].length != tokens->at[i].text;
        text = newText("%s%s%s", text, apart ? " " : "", tokenText(tokens, i));
    }
    return text;
}

void dropTokens(Tokens *tokens, int first, int end)
{
    for (int i = first; i < end && i < tokens->count; i++) tokens->at[i].replacement = "";
}

int startOfStatement(const Tokens *tokens, int index)
{
    while (index > 0 && !tokenIsAny(tokens, index - 1, "; { } : (")) {
        int partner = tokens->at[--index].partner;
        if (partner >= 0 && partner < index) index = partner;
    }
    return index;
}

// The index after __attribute__((emuLaunchBounds(...))), which __launch_bounds__ turns into; or 0.
static int endOfLaunchBounds(const Tokens *tokens, int index)
{
    if (!tokenIs(tokens, index + 3, "emuLaunchBounds") || !tokenIs(tokens, index + 4, "(") ||
        !tokenIs(tokens, index, "__attribute__") || !tokenIs(tokens, index + 1, "("))
        return 0;
    return tokens->at[index + 1].partner + 1;
}

static void introduceKernel(Tokens *tokens, DeviceCode kernel)
{
    const char *bounds = "()";
    for (int i = kernel.start; i < kernel.open; i++)
        if (endOfLaunchBounds(tokens, i))
            bounds = textBetween(tokens, i + 4, tokens->at[i + 4].partner + 1);
    putAfter(&tokens->at[kernel.open],
             newText(" struct emuKernel; if (emuEnterFunction(&emu::function<emuKernel>, "
                     "emu::mostThreads%s)) return;",
                     bounds));
}

// The function or lambda that this keyword belongs to. Its `open` is 0 if it has no body here.
static DeviceCode codeAt(const Tokens *tokens, int keyword)
{
    DeviceCode code = {startOfStatement(tokens, keyword), 0, 0,
                       tokenIs(tokens, keyword, "__global__")};
    int stop = findAny(tokens, keyword, tokens->count, "( = ; [ { operator");
    bool isLambda = tokenIs(tokens, keyword - 1, "]");
    if (!isLambda && !tokenIsAny(tokens, stop, "( operator")) return code;
    if (tokenIs(tokens, stop, "(") && tokenIs(tokens, stop + 1, "*")) return code;
    int open = findAny(tokens, stop, tokens->count, "{ ;");
    if (!tokenIs(tokens, open, "{") || tokens->at[open].partner >= tokens->count) return code;
    code.open = open;
    code.close = tokens->at[open].partner;
    return code;
}

// cudaLaunchKernel((void *)kernel, ...) needs the type that the cast would hide.
static void dropCastOfKernel(Tokens *tokens, int cast)
{
    int type = cast + 1 + tokenIs(tokens, cast + 1, "const");
    if (tokenIs(tokens, cast, "(") && tokenIs(tokens, type, "void") &&
        tokenIs(tokens, type + 2, ")"))
        dropTokens(tokens, cast, type + 3);
    if (tokenIs(tokens, cast, "reinterpret_cast"))
        dropTokens(tokens, cast, stepOver(tokens, cast + 1));
}

void rewriteCooperation(Tokens *tokens)
{
    int program = 0;
    while (program < tokens->count && !tokenIs(tokens, program, "emuEndOfRuntime")) program++;
    if (program == tokens->count) program = 0;
    Volatiles volatiles = findVolatiles(tokens, program);

    DeviceCode code = {0};
    for (int i = program; i < tokens->count; i++) {
        if (tokenIsAny(tokens, i, "cudaLaunchKernel emuLaunchCooperatively"))
            dropCastOfKernel(tokens, i + 2);
        if (i > code.open && i < code.close && tokenIs(tokens, i, "clock") &&
            tokenIs(tokens, i + 1, "(") && tokenIs(tokens, i + 2, ")") &&
            !tokenIsAny(tokens, i - 1, ":: . ->"))
            tokens->at[i].replacement = "emuClock";
        if (tokens->at[i].text[0] != '_') continue;
        dropTokens(tokens, i, endOfLaunchBounds(tokens, i));
        if (tokenIs(tokens, i, "__shared__"))
            rewriteSharedMemory(tokens, i, i > code.open && i < code.close ? &code : NULL);
        if (i < code.close || !tokenIsAny(tokens, i, "__global__ __device__")) continue;
        code = codeAt(tokens, i);
        if (!code.open) continue;
        if (code.isKernel) introduceKernel(tokens, code);
        keepLanesInStep(tokens, code, &volatiles);
    }
}
