// Puts a student's file together with the exercise's own check, in such a way that only that check
// can give the verdict.
//
// The check's helpers are read before the student's code, and the student's macros are undone after
// it. When all cases have passed, a function creates a file whose name is new for each attempt.
// That function follows the student's code, and its own name is new too.
#include "attempts.h"

#include <stdlib.h>
#include <string.h>

const char JUDGED_PRELUDE[] = "#line 1 \"(the check's helpers)\"\n#define PRIMER_JUDGED\n"
                              "#include \"exercise.h\"\nstruct emuEndOfPrelude;\n";

static const char *afterBlanks(const char *text) { return text + strspn(text, " \t"); }

const char *afterDirective(const char *line, const char *directive)
{
    line = afterBlanks(line);
    if (*line != '#' || !startsWith(afterBlanks(line + 1), directive)) return NULL;
    return afterBlanks(afterBlanks(line + 1) + strlen(directive));
}

static const char *nameAt(const char *text)
{
    return newText("%.*s", (int)strspn(text, NAME_CHARACTERS), text);
}

static int compareNames(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

// Every name in these files, but for the macros that the starter gives the student to set.
static Strings namesToProtect(const Exercise *exercise, Strings files)
{
    Strings all = {0}, names = {0};
    Strings leftOut = splitAt("defined __has_include __VA_ARGS__ __VA_OPT__", ' ');
    Strings lines = readLines(starterOf(exercise));
    for (int i = 0; i < lines.count; i++)
        if (afterDirective(lines.at[i], "define"))
            addString(&leftOut, nameAt(afterDirective(lines.at[i], "define")));
    for (int i = 0; i < files.count; i++)
        for (const char *at = readText(files.at[i]); *(at += strcspn(at, NAME_CHARACTERS));
             at += strspn(at, NAME_CHARACTERS))
            if (!strchr(DIGITS, *at)) addString(&all, nameAt(at));

    if (all.count) qsort((void *)all.at, (size_t)all.count, sizeof *all.at, compareNames);
    for (int i = 0; i < all.count; i++)
        if ((i == 0 || !isSame(all.at[i], all.at[i - 1])) && !hasString(leftOut, all.at[i]))
            addString(&names, all.at[i]);
    return names;
}

static const char *pragmasFor(const char *verb, Strings names)
{
    Strings lines = {0};
    for (int i = 0; i < names.count; i++)
        addString(&lines, newText("#pragma %s_macro(\"%s\")\n", verb, names.at[i]));
    return joined(lines, "");
}

// Blanks out the line that includes the check. Returns an objection, or NULL.
static const char *takeOutCheck(char *text, const Exercise *exercise)
{
    const char *check = newText("\"checks/%s.h\"", exercise->name);
    bool found = false;
    for (char *line = text; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        const char *header = afterDirective(line, "include");
        if (!header || !startsWith(header, check)) continue;
        memset(line, ' ', (size_t)(header - line) + strlen(check));
        found = true;
    }
    return found ? NULL : newText("The file must keep its last line: #include %s", check);
}

bool includesCheckOf(const char *file, const Exercise *exercise)
{
    Strings lines = readLines(file);
    for (int i = 0; i < lines.count; i++) {
        const char *header = afterDirective(lines.at[i], "include");
        if (header && startsWith(header, newText("\"checks/%s.h\"", exercise->name))) return true;
    }
    return false;
}

JudgedSource judgedSource(const Exercise *exercise, char *text, CheckFiles files,
                          const char *secret)
{
    const char *objection = takeOutCheck(text, exercise);
    if (objection) return (JudgedSource){.objection = objection};

    Strings names = namesToProtect(exercise, files.ofCheck), parts = {0};
    ADD(&parts, JUDGED_PRELUDE, pragmasFor("push", names), text, "\n\n", pragmasFor("pop", names));
    ADD(&parts, newText("#line 1 \"(the check of %s)\"\n", exercise->name),
        newText("#define runCases runCases_%s\n", secret),
        newText("#define PRIMER_VERDICT_FILE \"%s\"\n", secret),
        newText("#define PRIMER_OF_COURSE %d\n", exercise->lesson != NULL),
        newText("#include \"" VERDICT_HEADER "\"\n#include \"%s\"\n", files.check));
    return (JudgedSource){.text = joined(parts, "")};
}
