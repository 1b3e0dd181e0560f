#include "course.h"

#include "commands.h"

#include <stdio.h>
#include <string.h>

Lessons readLessons(void)
{
    Lessons lessons = {0};
    Strings lines = readLines(inRoot("course.txt"));
    for (int i = 0; i < lines.count; i++) {
        Strings words = splitAt(replaced(lines.at[i], "\t", " "), ' ');
        if (words.count == 0 || *words.at[0] == '#') continue;
        APPEND(&lessons, (Lesson){inRoot(words.at[0]), {words.at + 1, words.count - 1}});
    }
    return lessons;
}

static const char *firstWord(const char *text)
{
    return newText("%.*s", (int)strcspn(text, " "), text);
}

void listPrograms(void)
{
    Strings programs = settings("program");
    for (int i = 0; i < programs.count; i++) {
        const char *name = firstWord(programs.at[i]);
        printf("%-19s%s\n", name, programs.at[i] + strlen(name));
    }
}

const char *sourceOfProgram(const char *name)
{
    Strings sources = settings("source_of"), near = {0};
    for (int i = 0; i < sources.count; i++) {
        const char *known = firstWord(sources.at[i]), *path = sources.at[i] + strlen(known) + 1;
        if (isSame(known, name)) return inRoot(path);
        if (strstr(inLowerCase(known), inLowerCase(name))) addString(&near, known);
    }
    fail("no program is called '%s'.%s %s --list shows them all.", name,
         near.count ? newText(" Did you mean %s?", joined(near, " or ")) : "", typed("run"));
}

void answerForFirstProgram(const char *name, const char *source, Strings options)
{
    if (options.count == 0 || !strstr(readFile(source).bytes, "\nint main(void)")) return;
    if (!isAmong(options.at[0], "--help -h"))
        fail("%s takes no options. To experiment, change %s and run it again.", name,
             isInstalled() ? newText("a copy of %s", source) : source + strlen(inRoot("")));
    Strings lines = readLines(source);
    for (int i = 0; i < lines.count && startsWith(lines.at[i], "//"); i++)
        puts(lines.at[i] + strspn(lines.at[i], "/") + (lines.at[i][2] == ' '));
    finish(0);
}

int giveTour(const char *backend)
{
    static const char *const STOPS[] = {
        "hello",
        "vectorAdd",
        "threadMap --nx 13 --ny 7 --block 4x3 --at 6,4",
        "compareLayouts --block 32 --block 256 --block 16x16 --block 1x32",
    };
    Strings targets = {0};
    for (int i = 0; i < COUNT_OF(STOPS); i++)
        addString(&targets, newText("%s_%s", firstWord(STOPS[i]), backend));
    build(joined(targets, " "));

    const char *first = sourceOfProgram(STOPS[0]);
    const char *shown = isInstalled() ? first : first + strlen(inRoot(""));
    printf("$ cat %s\n%s", quotedForShell(shown), readFile(first).bytes);
    for (int i = 0; i < COUNT_OF(STOPS); i++) {
        printf("\n$ %s %s\n", typed("run"), STOPS[i]);
        Strings command = splitAt(STOPS[i], ' ');
        command.at[0] = programPath(command.at[0], backend);
        int status = runProgram(command, NULL);
        if (status) return status;
    }
    printf("\nNext: %sREADME.md, the first of %d lessons. They lead to a matrix\nproduct at "
           "the speed of NVIDIA's libraries. %s --list shows every program.\n",
           folderOf(shown), readLessons().count, typed("run"));
    return 0;
}
