#include "lambdas.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool isInName(char c) { return isalnum((unsigned char)c) || c == '_'; }

// The name before the last parentheses that come before the body; NULL if there is no body.
static const char *kernelAt(const char *keyword, const char **body)
{
    const char *name = NULL;
    int depth = 0;
    for (*body = keyword; **body && (depth || !strchr("{;", **body)); ++*body) {
        if (**body == '(' && depth++ == 0) {
            const char *end = *body, *start;
            while (end > keyword && isspace((unsigned char)end[-1])) end--;
            for (start = end; start > keyword && isInName(start[-1]);) start--;
            if (start < end) name = newText("%.*s", (int)(end - start), start);
        }
        depth -= **body == ')';
    }
    return **body == '{' ? name : NULL;
}

static const char *endOfBraces(const char *at)
{
    for (int depth = 0; *at; at++) {
        depth += (*at == '{') - (*at == '}');
        if (depth == 0) break;
    }
    return at;
}

static const char *kernelAround(const char *text, long line)
{
    const char *start = text, *name = NULL, *body;
    for (; line > 1 && strchr(start, '\n'); line--) start = strchr(start, '\n') + 1;
    const char *end = start + strcspn(start, "\n");
    for (const char *at = text; (at = strstr(at, "__global__")) && at < end; at++) {
        const char *candidate = kernelAt(at, &body);
        if (candidate && endOfBraces(body) >= start) name = candidate;
    }
    return name;
}

// The kernel in which the message that starts here has its place; or NULL.
static const char *kernelOfMessage(const char *message, Sources sources)
{
    for (const Source *source = sources.at; source < sources.at + sources.count; source++) {
        const char *prefix = newText("%s:", source->path);
        if (startsWith(message, prefix))
            return kernelAround(source->text, strtol(message + strlen(prefix), NULL, 10));
    }
    return NULL;
}

const char *withKernelsNamed(const char *log, Sources sources)
{
    static const char HEADING[] = "In lambda function:\n";
    for (size_t done = 0; strstr(log + done, HEADING);) {
        const char *heading = strstr(log + done, HEADING), *message = heading + strlen(HEADING);
        const char *kernel = kernelOfMessage(message, sources);
        done = (size_t)(heading - log) + 1;
        if (kernel) log = newText("%.*sIn kernel '%s':\n%s", (int)done - 1, log, kernel, message);
    }
    return log;
}
