// Which exercises there are. One is called NN_name, and is four files: the starter NN_name.cu and,
// beside it, checks/NN_name.h, hints/NN_name.txt and solutions/NN_name.cu. It may also
// have points/NN_name.txt, and a second check, hidden/NN_name.h.
#pragma once

#include "../commands.h"
#include "../course.h"

typedef struct {
    const char *name;
    int number;
    const char *home;     // the starter's folder
    const Lesson *lesson; // NULL in an instructor's set
} Exercise;

typedef struct {
    Exercise *at;
    int count;
} Exercises;

// An instructor's set, by number; or, for NULL, the course's, in the order of course.txt.
Exercises findExercises(const char *set);

// By its number, its name or its file. NULL if there is none.
const Exercise *exerciseCalled(Exercises all, const char *word);
Exercises byNumber(Exercises exercises);

const char *starterOf(const Exercise *exercise);
const char *checkOf(const Exercise *exercise);
const char *hintsOf(const Exercise *exercise);
const char *solutionOf(const Exercise *exercise);
const char *pointsOf(const Exercise *exercise);
const char *hiddenCheckOf(const Exercise *exercise);
// The line of this list of handouts that describes the student's starter; NULL if there is none.
const char *handedOutStarter(Strings list, const Exercise *exercise);
// The starter's first line.
const char *goalOf(const Exercise *exercise);
