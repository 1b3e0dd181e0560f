// Puts a student's file together with the exercise's own check, in such a way that only that check
// can give the verdict.
//
// The check's helpers are read before the student's code, and the student's macros are undone after
// it. When all cases have passed, the helpers create a file whose name is new for each attempt.
// That name, and the function that uses it, are hidden from the student's code.
#include "attempts.h"

#include <string.h>

static const char *afterBlanks(const char *text) { return text + strspn(text, " \t"); }

// What follows "#include" or "#define" on this line; NULL if it is no such line.
static const char *afterDirective(const char *line, const char *directive)
{
    line = afterBlanks(line);
    if (*line != '#' || !startsWith(afterBlanks(line + 1), directive)) return NULL;
    return afterBlanks(afterBlanks(line + 1) + strlen(directive));
}

static const char *nameAt(const char *text)
{
    return newText("%.*s", (int)strspn(text, NAME_CHARACTERS), text);
}

static void addNamesIn(Strings *names, const char *file, Strings leftOut)
{
    for (const char *at = readText(file); *(at += strcspn(at, NAME_CHARACTERS));) {
        const char *name = nameAt(at);
        at += strlen(name);
        if (!strchr(DIGITS, *name) && !hasString(*names, name) && !hasString(leftOut, name))
            addString(names, name);
    }
}

// Every name that the check uses, but for the macros that the starter gives the student to set.
static Strings namesToProtect(const Exercise *exercise)
{
    Strings names = {0}, leftOut = splitAt("defined runCases", ' ');
    Strings lines = readLines(starterOf(exercise));
    for (int i = 0; i < lines.count; i++)
        if (afterDirective(lines.at[i], "define"))
            addString(&leftOut, nameAt(afterDirective(lines.at[i], "define")));

    const char *checks = folderOf(checkOf(exercise));
    Strings files = listFolder(checks);
    for (int i = 0; i < files.count; i++) // those that several checks share have no number
        if (endsWith(files.at[i], ".h") && !strchr(DIGITS, *files.at[i]))
            addNamesIn(&names, newText("%s%s", checks, files.at[i]), leftOut);
    addNamesIn(&names, checkOf(exercise), leftOut);
    if (isFile(hiddenCheckOf(exercise))) addNamesIn(&names, hiddenCheckOf(exercise), leftOut);
    // These helpers are read after the student's code, by the checks that ask for them.
    Strings late = splitAt("floats integers parts techniques transposes", ' ');
    for (int i = 0; i < late.count; i++)
        addNamesIn(&names, inRoot(newText("common/exercises/%s.h", late.at[i])), leftOut);
    addNamesIn(&names, inRoot("common/helpers/check.h"), leftOut);
    addNamesIn(&names, inRoot("common/basics/system.h"), leftOut);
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
        if (!header) continue;
        const char *rest = newText("%.*s", (int)strcspn(header, "\n"), header);
        if (strstr(rest, "solutions/") || strstr(rest, "solutions\\"))
            return "The file includes a solution. Write your own answer in it.";
        if (!startsWith(header, check)) continue;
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

JudgedSource judgedSource(Answer answer, const char *secret, bool isHidden)
{
    const char *name = answer.exercise->name, *copy = scratchPath("answer.txt");
    Strings command = {0};
    ADD(&command, toolPath("primer-nvcc"), "--print-utf8", wholePath(fileOf(answer)));
    bool read = runProgram(command, copy) == 0;
    char *text = readFile(copy).bytes;
    const char *objection = read ? takeOutCheck(text, answer.exercise) : text;
    if (objection) return (JudgedSource){.objection = objection};

    Strings names = namesToProtect(answer.exercise), parts = {0};
    const char *hide = newText("#undef runCases\n#define runCases runCases_%s\n", secret);
    if (answer.exercise->isOfCourse) addString(&parts, "#define PRIMER_OF_COURSE\n");
    ADD(&parts, hide, newText("#define PRIMER_VERDICT_FILE \"%s\"\n", secret),
        "#include \"exercise.h\"\n#undef PRIMER_VERDICT_FILE\n#undef runCases\n");
    ADD(&parts, pragmasFor("push", names), text, "\n\n", pragmasFor("pop", names), hide);
    ADD(&parts, newText("#line 1 \"(the check of %s)\"\n#include \"%s/%s.h\"\n", name,
                        isHidden ? "hidden" : "checks", name));
    return (JudgedSource){.text = joined(parts, "")};
}
