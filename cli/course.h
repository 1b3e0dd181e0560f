// The lessons, as course.txt lists them, and their programs.
#pragma once

#include "../emulator/base/text.h"

typedef struct {
    const char *folder; // its whole path
    Strings exercises;  // their numbers, in the order in which to do them
} Lesson;

typedef struct {
    Lesson *at;
    int count;
} Lessons;

Lessons readLessons(void);
// As its page has it, with its number.
const char *titleOf(const Lesson *lesson);
// That and its folder, to head a list.
const char *headingOf(const Lesson *lesson);

void listPrograms(void);
const char *firstWord(const char *text);
// The source of one of the lessons' programs: the student's copy, if they are in their course's
// folder; and the one that came with primer. These fail if no program has that name.
const char *sourceOfProgram(const char *name);
const char *releasedSourceOf(const char *name);
bool needsGpu(const char *name);
// A first program would ignore options, so primer answers --help for it, and refuses the others.
void answerForFirstProgram(const char *name, const char *source, Strings options);
int giveTour(const char *backend);
