#include "course.h"

#include "commands.h"
#include "programs.h"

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

const char *titleOf(const Lesson *lesson)
{
    const char *line = readLines(newText("%s/README.md", lesson->folder)).at[0];
    return line + strspn(line, "# ");
}

const char *headingOf(const Lesson *lesson)
{
    return newText("Lesson %s (%s/)", titleOf(lesson), nameOf(lesson->folder));
}

const char *firstWord(const char *text) { return newText("%.*s", (int)strcspn(text, " "), text); }

static const char *pathOfProgram(const char *name)
{
    Strings sources = settings("source_of"), near = {0};
    for (int i = 0; i < sources.count; i++) {
        const char *known = firstWord(sources.at[i]), *path = sources.at[i] + strlen(known) + 1;
        if (isSame(known, name)) return path;
        if (strstr(inLowerCase(known), inLowerCase(name))) addString(&near, known);
    }
    fail("no program is called '%s'.%s %s --list shows them all.", name,
         near.count ? newText(" Did you mean %s?", joined(near, " or ")) : "", typed("run"));
}

void listPrograms(void)
{
    Lessons lessons = readLessons();
    Strings programs = settings("program");
    for (const Lesson *lesson = lessons.at; lesson < lessons.at + lessons.count; lesson++) {
        printf("%s%s\n", lesson == lessons.at ? "" : "\n", headingOf(lesson));
        for (int i = 0; i < programs.count; i++) {
            const char *name = firstWord(programs.at[i]);
            if (startsWith(pathOfProgram(name), newText("%s/", nameOf(lesson->folder))))
                printf("  %-19s%s\n", name, programs.at[i] + strlen(name));
        }
    }
}

const char *sourceOfProgram(const char *name) { return inCourse(pathOfProgram(name)); }

const char *releasedSourceOf(const char *name) { return inRoot(pathOfProgram(name)); }

bool needsGpu(const char *name) { return hasString(settings("needs_gpu"), name); }

// From the top of the folder that the user works in, if the file is there.
static const char *asShown(const char *name)
{
    return isInstalled() && !ownCourse() ? sourceOfProgram(name) : pathOfProgram(name);
}

void answerForFirstProgram(const char *name, const char *source, Strings options)
{
    if (options.count == 0 || !hasString(settings("first"), name)) return;
    if (!isAmong(options.at[0], "--help -h"))
        fail("%s takes no options. To experiment, change %s%s and run it again.", name,
             *asShown(name) == '/' ? "a copy of " : "", asShown(name));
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
    preparePrograms((Strings){(const char **)STOPS, COUNT_OF(STOPS)}, backend);

    const char *first = releasedSourceOf(STOPS[0]), *shown = asShown(STOPS[0]);
    printf("$ cat %s\n%s", quotedForShell(shown), readFile(first).bytes);
    for (int i = 0; i < COUNT_OF(STOPS); i++) {
        printf("\n$ %s %s\n", typed("run"), STOPS[i]);
        Strings command = splitAt(STOPS[i], ' ');
        command.at[0] = builtProgram(command.at[0], backend);
        int status = runProgram(command, NULL);
        if (status) return status;
    }
    printf("\nNext: %sREADME.md, the first of %d lessons. They lead to kernels as fast as\n"
           "NVIDIA's libraries, and to a language model. %s --list shows every program.\n",
           folderOf(shown), readLessons().count, typed("run"));
    if (*shown == '/') printf("For a copy of your own to work in: %s FOLDER\n", typed("init"));
    return 0;
}
