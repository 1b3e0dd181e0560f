#include "variables.h"

#include "cooperation.h"
#include "declarations.h"
#include "outline.h"
#include "watching.h"

// For "template <class T, int N>", whose < is at `open`: "<T, N>".
static const char *templateArgumentsOf(const Tokens *tokens, int open)
{
    const char *arguments = "";
    for (int first = open + 1, close = stepOver(tokens, open) - 1, next; first < close;
         first = next + 1) {
        next = findAny(tokens, first, close, ",");
        int name = declaredName(tokens, first, next);
        if (name < 0) continue;
        arguments = newText("%s%s%s%s", arguments, *arguments ? ", " : "", tokenText(tokens, name),
                            tokenIs(tokens, name - 1, ".") ? "..." : "");
    }
    return newText("<%s>", arguments);
}

static int startOfWords(const Tokens *tokens, int index)
{
    while (index > 0 && tokens->at[index - 1].isName) index--;
    return index;
}

// The < of the "template <...>" that the declaration around `keyword` starts with; else -1.
static int templateParametersOf(const Tokens *tokens, int keyword)
{
    keyword = startOfWords(tokens, keyword);
    int open =
        tokenIs(tokens, keyword - 1, ">") ? startOfTemplateArguments(tokens, keyword - 1) : -1;
    return tokenIs(tokens, open - 1, "template") ? open : -1;
}

static bool isConstant(const Tokens *tokens, int keyword, int name)
{
    bool pointer = declaredWith(tokens, keyword, name, "*") && !tokenIs(tokens, name - 1, "const");
    if (declaredWith(tokens, keyword, name, "constexpr")) return true;
    if (!declaredWith(tokens, keyword, name, "const") || pointer) return false;
    // The checker wants each table by itself, to see an overrun of it.
    return !tokenIs(tokens, name + 1, "[") || tokenIs(tokens, keyword, "static") ||
           !isWatched(tokens);
}

// Not if it has been declared before: that was with "extern", which "static" would contradict.
static bool canBeStatic(const Tokens *tokens, int keyword, int name)
{
    if (declaredWith(tokens, keyword, name, "static extern inline")) return false;
    int start = startOfWords(tokens, keyword);
    if (!tokenIsAny(tokens, start - 1, "; { }")) return false;
    for (int i = 0; i < keyword; i++)
        if (tokens->at[i].after && sameToken(&tokens->at[i], &tokens->at[name])) return false;
    return true;
}

// In "__device__ struct { int a; } x;", the names start after the braces.
static int firstDeclarator(const Tokens *tokens, int keyword, int end)
{
    int open = findAny(tokens, keyword, end, "= {");
    bool definesType = tokenIs(tokens, open, "{") &&
                       tokenIsAny(tokens, open - 1 - !tokenIsAny(tokens, open - 1, "struct union"),
                                  "struct union");
    return definesType && tokens->at[open].partner < end ? tokens->at[open].partner + 1 : keyword;
}

void rewriteVariables(Tokens *tokens, int keyword, Reach reach)
{
    int end = findAny(tokens, keyword, tokens->count, ";");
    int declarators = firstDeclarator(tokens, keyword, end);
    int name = declaredName(tokens, declarators, findAny(tokens, declarators, end, ","));
    int parameters = templateParametersOf(tokens, keyword);
    if (name < 0 && parameters >= 0) { // a specialization: the template has the reference
        name = nameEndingAt(tokens, findAny(tokens, keyword, end, "= [ {") - 1);
        if (name > keyword && !isConstant(tokens, keyword, name))
            tokens->at[name].after = "_emuImage";
        return;
    }
    // Any thread may read a constant where it is.
    if (name < 0 || tokens->at[end].after || isConstant(tokens, keyword, name) ||
        declaredWith(tokens, keyword, name, "__shared__"))
        return;

    bool onlyDeclares =
        declaredWith(tokens, keyword, name, "extern") && !holdsAny(tokens, name, end, "= {");
    const char *space = declaredWith(tokens, keyword, name, "__managed__")    ? "EMU_MANAGED_SPACE"
                        : declaredWith(tokens, keyword, name, "__constant__") ? "EMU_CONSTANT_SPACE"
                                                                              : "EMU_DEVICE_SPACE";
    const char *prefix = declaredWith(tokens, keyword, name, "inline") ? "inline" : "",
               *arguments = "";
    if (reach == IN_THIS_FILE && parameters < 0 && canBeStatic(tokens, keyword, name)) {
        tokens->at[startOfWords(tokens, keyword)].before = "static ";
        prefix = "[[maybe_unused]] static";
    } else if (reach != IN_FUNCTION && declaredWith(tokens, keyword, name, "static")) {
        prefix = "[[maybe_unused]] static";
    }
    if (parameters >= 0) {
        prefix = newText("%s %s", textBetween(tokens, parameters - 1, stepOver(tokens, parameters)),
                         prefix);
        arguments = templateArgumentsOf(tokens, parameters);
    }

    const char *references = "";
    for (int first = declarators, next; first < end; first = next + 1) {
        next = findAny(tokens, first, end, ",");
        name = declaredName(tokens, first, next);
        if (name < 0) continue;
        const char *text = tokenText(tokens, name),
                   *image = newText("%s_emuImage%s", text, arguments);
        tokens->at[name].after = "_emuImage";
        references = onlyDeclares
                         ? newText("%s extern decltype(%s) &%s;", references, image, text)
                         : newText("%s %s decltype(%s) &%s = emu::deviceVariable(%s, \"%s\", %s);",
                                   references, prefix, image, text, image, text, space);
    }
    tokens->at[end].after = references;
}
