#include "errors.h"

#include <stdlib.h>

static int refusals;

int refusalCount(void) { return refusals; }

// A line marker escapes quotes and backslashes, and clang's gives other bytes in octal.
static void printFileName(const char *at)
{
    for (; *at && *at != '"'; at++) {
        if (*at == '\\' && at[1] >= '0' && at[1] <= '3' && at[2] && at[3]) {
            fputc((int)strtol((char[]){at[1], at[2], at[3], '\0'}, NULL, 8), stderr);
            at += 3;
        } else {
            at += *at == '\\' && at[1];
            fputc(*at, stderr);
        }
    }
}

void refuse(const Tokens *tokens, int index, const char *message)
{
    printFileName(tokens->at[index].file);
    fprintf(stderr, ":%d: error: %s\n", tokens->at[index].line, message);
    refusals++;
}
