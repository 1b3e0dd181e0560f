// Builds an answer with one of its exercise's checks, and runs that.
#pragma once

#include "../compile.h"
#include "judging.h"
#include "parts.h"

typedef struct {
    Answer answer;
    Purpose purpose;
    bool isHidden;
    const char *folder, *secret;
    const char *failure;  // why there is no program; else NULL
    bool isRefused;       // the failure is the answer's, whatever the machine and the set
    Strings privateFiles; // of a set, that the compiler read
} Attempt;

// attempts.c

Attempt buildAttempt(Answer answer, Purpose purpose, bool isHidden);
// The score is the share of the part's points, from 0 to 1.
Outcome runAttempt(const Attempt *attempt, Part part, int mostSeconds);
const char *withLine(const char *message, const char *line);

// judgedSource.c

// The program that judges the answer. If there is none, `objection` says why.
typedef struct {
    const char *text, *objection;
} JudgedSource;

// The program creates a file called `secret` if the answer passes.
JudgedSource judgedSource(Answer answer, const char *secret, bool isHidden);

// controls.c: these end the tool if the machine or the set, and not the answer, is at fault.

void requireRoom(void);
// After a build. Refuses an answer that has reached the set's private files.
void controlBuild(Attempt *attempt);
