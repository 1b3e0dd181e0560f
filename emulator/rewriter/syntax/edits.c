#include "edits.h"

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
    Strings parts = {0};
    for (int i = first; i < end; i++) {
        if (i > first && tokens->at[i - 1].text + tokens->at[i - 1].length != tokens->at[i].text)
            addString(&parts, " ");
        addString(&parts, tokenText(tokens, i));
    }
    return joined(parts, "");
}

void dropTokens(Tokens *tokens, int first, int end)
{
    for (int i = first; i < end && i < tokens->count; i++) tokens->at[i].replacement = "";
}

void keepDeclaredType(Tokens *tokens, int name)
{
    for (int i = name; i < tokens->count; i++) {
        if (!tokenIs(tokens, i, "decltype") || !tokenIs(tokens, i + 1, "(") ||
            tokens->at[i].replacement)
            continue;
        int close = tokens->at[i + 1].partner, scope = close - 2;
        while (tokenIs(tokens, scope, "::")) scope -= tokens->at[scope - 1].isName ? 2 : 1;
        if (scope != i + 1 || !sameToken(&tokens->at[close - 1], &tokens->at[name])) continue;
        tokens->at[i].replacement = "std::remove_reference_t<decltype";
        putAfter(&tokens->at[close], ">");
    }
}

void writeTokens(const Tokens *tokens, FILE *out)
{
    const char *copied = tokens->source;
    for (int i = 0; i <= tokens->count; i++) {
        const Token *token = &tokens->at[i];
        if (i < tokens->count && !token->before && !token->replacement && !token->after) continue;
        fwrite(copied, 1, (size_t)(token->text - copied), out);
        fputs(token->before ? token->before : "", out);
        fputs(token->replacement ? token->replacement : tokenText(tokens, i), out);
        fputs(token->after ? token->after : "", out);
        copied = token->text + token->length;
    }
}
