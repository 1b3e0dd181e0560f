// k<<<grid, block>>>(arguments) becomes (emuConfigure(grid, block) ? (void)0 : k(arguments))
#include "../syntax/errors.h"
#include "passes.h"

// The first > of the >>> that the arguments follow; -1 if there is none.
static int endOfConfiguration(const Tokens *tokens, int first)
{
    for (int i = first; i < tokens->count && !tokenIsAny(tokens, i, "; ) ] }"); i++) {
        if (threeInARow(tokens, i, ">") && tokenIs(tokens, i + 3, "(")) return i;
        if (tokens->at[i].partner > i) i = tokens->at[i].partner;
    }
    return -1;
}

void rewriteLaunches(Tokens *tokens)
{
    for (int open = 0; open < tokens->count; open++) {
        if (!opensLaunch(tokens, open)) continue;
        int start = startOfCallee(tokens, open - 1), close = endOfConfiguration(tokens, open + 3);
        if (start < 0 || close < 0 || tokens->at[close + 3].partner < 0) {
            reportError(tokens, open, "a launch is written kernel<<<grid, block>>>(arguments)");
            continue;
        }
        const char *name = textBetween(tokens, start, open);
        dropTokens(tokens, start, open);
        for (int i = 0; i < 3; i++)
            tokens->at[open + i].replacement = tokens->at[close + i].replacement = "";
        tokens->at[start].replacement = " (emuConfigure(";
        tokens->at[close].replacement = newText(") ? (void)0 : %s", name);
        putAfter(&tokens->at[tokens->at[close + 3].partner], ")");
    }
}
