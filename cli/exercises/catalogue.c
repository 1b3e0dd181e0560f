#include "catalogue.h"

#include "../handouts.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 4 };

const char *starterOf(const Exercise *exercise)
{
    return newText("%s/%s.cu", exercise->home, exercise->name);
}

const char *checkOf(const Exercise *exercise)
{
    return newText("%s/checks/%s.h", exercise->home, exercise->name);
}

const char *hintsOf(const Exercise *exercise)
{
    return newText("%s/hints/%s.txt", exercise->home, exercise->name);
}

const char *solutionOf(const Exercise *exercise)
{
    return newText("%s/solutions/%s.cu", exercise->home, exercise->name);
}

const char *pointsOf(const Exercise *exercise)
{
    return newText("%s/points/%s.txt", exercise->home, exercise->name);
}

const char *hiddenCheckOf(const Exercise *exercise)
{
    return newText("%s/hidden/%s.h", exercise->home, exercise->name);
}

// A list of format 1 has the starter only in its lesson's folder.
const char *handedOutStarter(Strings list, const Exercise *exercise)
{
    const char *line = findHandout(list, newText("my-exercises/%s.cu", exercise->name));
    for (int i = 0; !line && i < list.count; i++)
        if (endsWith(list.at[i], newText("/exercises/%s.cu", exercise->name))) line = list.at[i];
    return line;
}

const char *goalOf(const Exercise *exercise)
{
    Strings lines = readLines(starterOf(exercise));
    return lines.count && startsWith(lines.at[0], "// ") ? lines.at[0] + strlen("// ") : "";
}

static void addExercisesIn(Exercises *exercises, const char *folder, const Lesson *lesson)
{
    Strings files = listFolder(folder);
    for (int i = 0; i < files.count; i++) {
        const char *file = files.at[i], *path = newText("%s/%s", folder, file);
        size_t digits = strspn(file, DIGITS);
        if (!digits || !strchr(file, '_') || !endsWith(file, ".cu") || !isFile(path)) continue;
        const char *name = newText("%.*s", (int)(strlen(file) - strlen(".cu")), file);
        if (digits > MOST_DIGITS || name[digits] != '_' || !name[digits + 1] ||
            name[strspn(name, NAME_CHARACTERS)])
            fail("'%s': a starter is named like 01_myTask.cu", path);
        Exercise exercise = {name, (int)strtol(name, NULL, 10), folder, lesson};
        if (!isFile(checkOf(&exercise))) fail("'%s' has no check, checks/%s.h", path, name);
        APPEND(exercises, exercise);
    }
}

// One that course.txt does not name comes at the end of its lesson.
static Exercises findInCourse(void)
{
    Lessons lessons = readLessons();
    Exercises ordered = {0};
    for (const Lesson *lesson = lessons.at; lesson < lessons.at + lessons.count; lesson++) {
        Exercises own = {0};
        addExercisesIn(&own, newText("%s/exercises", lesson->folder), lesson);
        for (int i = 0; i < lesson->exercises.count; i++) {
            const Exercise *named = exerciseCalled(own, lesson->exercises.at[i]);
            if (named) APPEND(&ordered, *named);
        }
        for (int i = 0; i < own.count; i++)
            if (!hasString(lesson->exercises, newText("%d", own.at[i].number)))
                APPEND(&ordered, own.at[i]);
    }
    return ordered;
}

Exercises findExercises(const char *set)
{
    if (!set) return findInCourse();
    Exercises exercises = {0};
    addExercisesIn(&exercises, set, NULL);
    return byNumber(exercises);
}

const Exercise *exerciseCalled(Exercises all, const char *word)
{
    for (int i = 0; i < all.count; i++) {
        const char *name = all.at[i].name;
        if (isSame(word, name) || isSame(word, strchr(name, '_') + 1) ||
            isSame(nameOf(word), newText("%s.cu", name)) ||
            numberIn(word, MOST_DIGITS) == all.at[i].number)
            return &all.at[i];
    }
    return NULL;
}

static int compareNumbers(const void *left, const void *right)
{
    const Exercise *a = left, *b = right;
    return a->number != b->number ? a->number - b->number : strcmp(a->name, b->name);
}

Exercises byNumber(Exercises exercises)
{
    Exercises sorted = {0};
    for (int i = 0; i < exercises.count; i++) APPEND(&sorted, exercises.at[i]);
    if (sorted.count) qsort(sorted.at, (size_t)sorted.count, sizeof *sorted.at, compareNumbers);
    return sorted;
}
