// Rewrites __device__, __constant__ and __managed__ variables, and a kernel's static ones:
//
//   T name = value;
//       T name_emuImage = value; auto &name = the device's copy of that;
#include "passes.h"

// Without nvcc's -rdc, each file has its own variable of a given name.
typedef enum { NO_LINKAGE, INTERNAL_LINKAGE, EXTERNAL_LINKAGE } Linkage;

// For "template <class T, int N>", whose < is at `open`: "<T, N>".
static const char *templateArgumentsOf(const Tokens *tokens, int open)
{
    Strings arguments = {0};
    Declarators parameters = readParameters(tokens, open, stepOver(tokens, open) - 1);
    for (int i = 0; i < parameters.count; i++) {
        const Declarator *each = &parameters.at[i];
        int name = each->name >= 0             ? each->name
                   : each->specifiers.tag >= 0 ? each->specifiers.tag
                                               : each->specifiers.type;
        if (name >= 0)
            addString(&arguments,
                      newText("%s%s", tokenText(tokens, name), each->isPack ? "..." : ""));
    }
    return newText("<%s>", joined(arguments, ", "));
}

// Any thread may read a constant where it is. But the checker wants each table by itself, to see an
// overrun of it.
static bool staysWhereItIs(const Tokens *tokens, const Declarator *variable, Linkage linkage)
{
    if (specifiersSay(tokens, variable->specifiers, "constexpr")) return true;
    bool isConstant = variable->isPointer ? tokenIs(tokens, variable->name - 1, "const")
                                          : specifiersSay(tokens, variable->specifiers, "const");
    return isConstant && !variable->isGrouped &&
           (!isArray(variable) || linkage == NO_LINKAGE ||
            !runtimeAsksFor(tokens, "__emuInstrumented"));
}

// Not if it has been declared before: that was with "extern", which "static" would contradict.
static bool canBeStatic(const Tokens *tokens, const Declaration *d, int name)
{
    if (saysBeforeName(tokens, d, "static extern inline") ||
        !tokenIsAny(tokens, d->first - 1, "; { }"))
        return false;
    for (int i = 0; i < d->first; i++)
        if (tokens->at[i].after && sameToken(&tokens->at[i], &tokens->at[name])) return false;
    return true;
}

static const char *spaceOf(const Tokens *tokens, const Declaration *d)
{
    if (saysBeforeName(tokens, d, "__managed__")) return "EMU_MANAGED_SPACE";
    return saysBeforeName(tokens, d, "__constant__") ? "EMU_CONSTANT_SPACE" : "EMU_DEVICE_SPACE";
}

// What goes before each reference. It may make the variables static too.
static const char *chooseStorage(Tokens *tokens, const Declaration *d, Linkage linkage)
{
    bool isTemplate = tokenIs(tokens, d->first, "template");
    bool isStatic = linkage != NO_LINKAGE && saysBeforeName(tokens, d, "static");
    if (linkage == INTERNAL_LINKAGE && !isTemplate && canBeStatic(tokens, d, d->name)) {
        int first = d->start;
        while (tokenIs(tokens, first, "alignas")) first = stepOver(tokens, first);
        tokens->at[first].before = "static ";
        isStatic = true;
    }
    const char *storage = isStatic                              ? "[[maybe_unused]] static"
                          : saysBeforeName(tokens, d, "inline") ? "inline"
                                                                : "";
    if (!isTemplate) return storage;
    return newText("%s %s", textBetween(tokens, d->first, stepOver(tokens, d->first + 1)), storage);
}

// A file's constants share 64 KiB. Those in a namespace are judged by themselves.
static const char *limitConstants(const Tokens *tokens, Declarators list)
{
    static const char *earlier = "0";
    const char *total = earlier;
    for (int i = 0; i < list.count; i++)
        if (list.at[i].name >= 0)
            total = newText("%s + sizeof %s_emuImage", total, tokenText(tokens, list.at[i].name));
    if (enclosingBracket(tokens, list.at[0].name) < 0) earlier = total;
    return newText(" static_assert(%s <= 65536, \"__constant__ memory has 64 KiB. Declare a larger "
                   "table __device__.\");",
                   total);
}

static void rewriteDeclaration(Tokens *tokens, int keyword, Linkage linkage)
{
    Declaration d = declarationAround(tokens, keyword);
    if (d.kind == FUNCTION) return;
    Declarators list = declaratorsOf(tokens, &d);
    int end = endOfList(list);
    d.name = list.at[0].name;
    if (d.name < keyword || tokens->at[end].after || staysWhereItIs(tokens, &list.at[0], linkage) ||
        saysBeforeName(tokens, &d, "__shared__"))
        return;
    if (list.at[0].isSpecialization) { // the template has the reference
        tokens->at[d.name].after = "_emuImage";
        return;
    }

    bool onlyDeclares =
        saysBeforeName(tokens, &d, "extern") && !holdsAny(tokens, d.name, end, "= {");
    const char *storage = chooseStorage(tokens, &d, linkage), *references = "";
    const char *arguments =
        tokenIs(tokens, d.first, "template") ? templateArgumentsOf(tokens, d.first + 1) : "";
    for (int i = 0; i < list.count; i++) {
        if (list.at[i].name < 0) continue;
        const char *name = tokenText(tokens, list.at[i].name),
                   *image = newText("%s_emuImage%s", name, arguments);
        tokens->at[list.at[i].name].after = "_emuImage";
        keepDeclaredType(tokens, list.at[i].name);
        references =
            onlyDeclares
                ? newText("%s extern decltype(%s) &%s;", references, image, name)
                : newText("%s %s decltype(%s) &%s = emuDetail::deviceVariable(%s, \"%s\", %s);",
                          references, storage, image, name, image, name, spaceOf(tokens, &d));
    }
    bool isCounted = !onlyDeclares && !*arguments && saysBeforeName(tokens, &d, "__constant__");
    tokens->at[end].after =
        isCounted ? newText("%s%s", references, limitConstants(tokens, list)) : references;
}

void rewriteVariables(Tokens *tokens, bool relocatable)
{
    DeviceFunctions functions = findDeviceFunctions(tokens, 0);
    for (int f = 0; f < functions.count; f++)
        for (int i = functions.at[f].open; i < functions.at[f].close; i++)
            if (tokenIs(tokens, i, "static") && isDeviceOnly(&functions.at[f].declaration))
                rewriteDeclaration(tokens, i, NO_LINKAGE);
    for (int i = 0; i < tokens->count; i++)
        if (tokens->at[i].text[0] == '_' &&
            tokenIsAny(tokens, i, "__device__ __constant__ __managed__"))
            rewriteDeclaration(tokens, i, relocatable ? EXTERNAL_LINKAGE : INTERNAL_LINKAGE);
}
