#include "encoding.h"

#include "../base/errors.h"
#include "../base/files.h"
#include "../base/utf8.h"
#include "scanner.h"

#include <stdio.h>
#include <string.h>

// In GBK, Big5 and Shift JIS the second byte of a character may be that of a backslash. At the end
// of a comment it would join the next line to the comment, in silence.
static bool endCommentsAtTheirLines(char *text)
{
    bool changed = false;
    for (char *line = text, *end; *line; line = end + (*end != '\0')) {
        end = line + strcspn(line, "\r\n");
        char *last = end - 1;
        while (last > line && (*last == ' ' || *last == '\t')) last--; // as gcc and clang skip them
        if (last <= line || *last != '\\' || (unsigned char)last[-1] < 0x80) continue;
        const char *comment = line;
        while (comment < last && !startsWith(comment, "//")) comment++;
        if (comment == last) continue;
        *last = '?';
        changed = true;
    }
    return changed;
}

SourceText readSourceText(const char *path)
{
    Contents file = readFile(path);
    if (startsAsUtf16(file)) {
        const char *text = fromUtf16(file.bytes, file.size);
        if (!text || (!*text && file.size > 2))
            fail("'%s' starts as UTF-16 does, but the rest is not UTF-16. Save it as UTF-8.", path);
        return (SourceText){text, true};
    }
    if (file.size >= 2 && (!file.bytes[0] || !file.bytes[1]))
        fail("'%s' has a zero byte at its start, as UTF-16 without a byte-order mark has. Save it "
             "as UTF-8.",
             path);
    for (size_t i = 0; i < file.size; i++)
        if (!file.bytes[i]) file.bytes[i] = ' '; // as compilers take it
    char *text = file.bytes + (startsWith(file.bytes, BYTE_ORDER_MARK) ? 3 : 0);
    return (SourceText){text, !isUtf8(text) && endCommentsAtTheirLines(text)};
}

const char *withLiteralsEscaped(const char *text)
{
    if (isUtf8(text)) return text;
    char *escaped = resized(NULL, strlen("\\377") * strlen(text) + 1), *to = escaped;
    while (*text) {
        const char *end = endOfNonCode(text);
        bool isLiteral = *text == '"' || *text == '\'', afterBackslash = false;
        for (end += end == text; text < end; text++) {
            unsigned char byte = (unsigned char)*text;
            if (isLiteral && byte >= 0x80)
                to += sprintf(to, afterBackslash ? "%o" : "\\%o", byte);
            else
                *to++ = *text;
            afterBackslash = byte == '\\' && !afterBackslash;
        }
    }
    *to = '\0';
    return escaped;
}
