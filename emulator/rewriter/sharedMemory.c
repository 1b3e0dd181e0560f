// The declaration becomes a typedef, which leaves it to the compiler to work out each name's type.
#include "sharedMemory.h"

#include "declarations.h"
#include "errors.h"

// The name in `float tile[8][8]`, `int a __attribute__((aligned(16)))` or `struct { ... } s`.
static int arrayName(const Tokens *tokens, int first, int end)
{
    int name = -1;
    for (int i = first; i < end && !tokenIsAny(tokens, i, "[ ="); i = stepOver(tokens, i)) {
        if (tokenIs(tokens, i, "(")) return declaredName(tokens, first, end);
        if (tokens->at[i].isName && !tokenIsAny(tokens, i, "__attribute__ alignas")) name = i;
    }
    return name;
}

// An extern array may be declared again in the same scope, but a reference may not.
static bool isDeclaredAlready(const Tokens *tokens, int first, const char *name)
{
    for (int i = first - 1; i >= 0 && !tokenIs(tokens, i, "{"); i--) {
        const Token *token = &tokens->at[i];
        if (token->text[0] == '}' && token->partner >= 0) i = token->partner;
        if (token->after && tokenIs(tokens, i, name) &&
            findAny(tokens, startOfStatement(tokens, i), i, "__shared__") < i)
            return true;
    }
    return false;
}

static const char *referenceTo(const char *name, bool isDynamic)
{
    return newText(" __attribute__((unused)) static thread_local auto &%s = "
                   "emu::%sShared<%s_emuType>(\"%s\");",
                   name, isDynamic ? "dynamic" : "static", name, name);
}

// A kernel's own arrays are counted before it is launched; those of its functions, as it runs.
// The dynamic array is only told the name under which it is now being used.
static const char *useOf(const char *name, bool isDynamic, int number, const DeviceCode *within)
{
    if (isDynamic) return newText(" emu::dynamicShared<%s_emuType>(\"%s\");", name, name);
    const char *use = newText(" emuUseShared(&%s);", name);
    if (!within->isKernel) return use;
    return newText("%s (void)&emu::countShared<emuKernel, %d, sizeof %s>;", use, number, name);
}

void rewriteSharedMemory(Tokens *tokens, int keyword, const DeviceCode *within)
{
    int first = startOfStatement(tokens, keyword),
        end = findAny(tokens, keyword, tokens->count, ";");
    if (findAny(tokens, first, end, "=") < end) {
        refuse(tokens, keyword,
               "a __shared__ variable cannot have an initial value. Let one thread set it, and "
               "then call __syncthreads()");
        return;
    }
    bool isDynamic = findAny(tokens, first, end, "extern") < end;
    for (int i = first; i < end; i = stepOver(tokens, i)) // every array is aligned to 1 KiB
        if (tokenIsAny(tokens, i, "extern static __shared__ __attribute__ alignas"))
            dropTokens(tokens, i, stepOver(tokens, i));
    putBefore(&tokens->at[first], "__attribute__((unused)) typedef ");

    const char *references = "";
    for (int at = first, next; at < end; at = next + 1) {
        next = findAny(tokens, at, end, ",");
        int index = arrayName(tokens, at, next);
        if (index < 0) continue;
        const char *name = tokenText(tokens, index);
        bool again = isDynamic && isDeclaredAlready(tokens, first, name);
        tokens->at[index].after = "_emuType";
        if (again) continue;
        references = newText("%s%s%s", references, referenceTo(name, isDynamic),
                             within ? useOf(name, isDynamic, index - within->open, within) : "");
    }
    putAfter(&tokens->at[end], references);
}
