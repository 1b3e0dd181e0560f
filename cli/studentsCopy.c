#include "studentsCopy.h"

#include "commands.h"
#include "course.h"

#include <string.h>

// Beside the lessons: what they include, run or link to, and what an editor reads.
static const char ALSO_COPIED[] =
    "CHANGELOG.md docs examples common maps .clangd .vscode/extensions.json .vscode/launch.json "
    ".vscode/settings.json .vscode/tasks.json";
// What holds answers, or serves only those who work on the course itself.
static const char NAMES_LEFT_OUT[] = "exercises tests __pycache__";
static const char PATHS_LEFT_OUT[] = "docs/architecture.md docs/class-plan.md examples/assignment "
                                     "maps/player maps/page/*";

static bool isLeftOut(const char *name)
{
    if (isAmong(name, "common* examples/CMakeLists.txt maps/page/embedded.h")) return false;
    return isAmong(name, PATHS_LEFT_OUT) || isAmong(nameOf(name), NAMES_LEFT_OUT) ||
           isSame(nameOf(name), "CMakeLists.txt");
}

static void addAll(CourseFiles *files, const char *name)
{
    if (isLeftOut(name)) return;
    if (isFile(inRoot(name))) APPEND(files, (CourseFile){name, readFile(inRoot(name)), false});
    Strings entries = listFolder(inRoot(name));
    for (int i = 0; i < entries.count; i++) addAll(files, newText("%s/%s", name, entries.at[i]));
}

static void addText(CourseFiles *files, const char *name, const char *text, bool isProgram)
{
    APPEND(files, (CourseFile){name, {(char *)text, strlen(text)}, isProgram});
}

static const char *readme(Lessons lessons)
{
    Strings rows = {0};
    for (int i = 0; i < lessons.count; i++) {
        const char *folder = nameOf(lessons.at[i].folder);
        addString(&rows, newText("| [%s](%s/README.md) | `%s/` |", titleOf(&lessons.at[i]), folder,
                                 folder));
    }
    return replaced(readText(inRoot("cli/templates/README.txt")), "LESSONS", joined(rows, "\n"));
}

// The emulator's headers and the exercises' checks stay in the installation.
static const char *editorsFlags(void)
{
    Strings flags = readLines(inRoot("compile_flags.txt"));
    for (int i = 0; i < flags.count; i++)
        if (startsWith(flags.at[i], "-I") && !isSame(flags.at[i], "-Icommon"))
            flags.at[i] = newText("-I%s", inRoot(flags.at[i] + strlen("-I")));
    return newText("%s\n", joined(flags, "\n"));
}

static bool leadsSomewhere(CourseFiles files, const char *page, const char *target)
{
    if (!*target || strchr(target, ':')) return true; // an anchor, or an address on the web
    const char *real = realPath(inRoot(newText("%s%s", folderOf(page), target)));
    const char *root = realPath(rootFolder());
    for (int i = 0; real && i < files.count; i++)
        if (liesIn(newText("%s/%s", root, files.at[i].name), real)) return true;
    return false;
}

// A link to what the copy lacks becomes its own words.
static const char *withoutDeadLinks(CourseFiles files, const char *page, const char *text)
{
    Strings pieces = {0};
    for (const char *middle, *from = text; (middle = strstr(from, "](")); from = middle + 1) {
        const char *start = middle, *target = middle + strlen("]("), *end = strchr(target, ')');
        while (start > text && *start != '[') start--;
        bool isLink = end && *start == '[' && !memchr(target, '\n', (size_t)(end - target));
        if (!isLink ||
            leadsSomewhere(files, page, newText("%.*s", (int)strcspn(target, "# )"), target)))
            continue;
        addString(&pieces, newText("%.*s%.*s", (int)(start - text), text, (int)(middle - start - 1),
                                   start + 1));
        text = end + 1;
        middle = end;
    }
    addString(&pieces, text);
    return joined(pieces, "");
}

CourseFiles studentsCopy(void)
{
    CourseFiles files = {0};
    Lessons lessons = readLessons();
    Strings others = splitAt(ALSO_COPIED, ' ');
    for (int i = 0; i < lessons.count; i++) addAll(&files, nameOf(lessons.at[i].folder));
    for (int i = 0; i < others.count; i++) addAll(&files, others.at[i]);
    addText(&files, "README.md", readme(lessons), false);
    addText(&files, "compile_flags.txt", editorsFlags(), false);
    // The editor's tasks name this, since an editor's PATH may lack primer.
    addText(&files, "scripts/primer",
            newText("#!/bin/sh\nexport PRIMER_CALLED_AS=\"$0\"\nexec %s \"$@\"\n",
                    quotedForShell(isInstalled() ? ownPath() : inRoot("scripts/primer"))),
            true);
    for (CourseFile *file = files.at; file < files.at + files.count; file++) {
        if (!endsWith(file->name, ".md")) continue;
        const char *text = withoutDeadLinks(files, file->name, file->contents.bytes);
        file->contents = (Contents){(char *)text, strlen(text)};
    }
    return files;
}
