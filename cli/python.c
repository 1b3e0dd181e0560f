#include "python.h"

#include "commands.h"

#include <stdlib.h>

const char *findPython(void)
{
    const char *own = getenv("PRIMER_PYTHON");
    if (own && *own) return own;
    // An editor's task starts primer itself, and not the command that pip has installed.
    const char *ofEnvironment = besidePackage("../../../bin/python3");
    return isPackage() && isProgram(ofEnvironment) ? ofEnvironment : findProgram("python3");
}

void becomePython(const char *part, Strings arguments)
{
    if (!findPython()) fail("this needs Python 3.9 or newer, as python3");
    // Not -m, which would import from the current folder. That may hold students' files.
    Strings command = {0};
    ADD(&command, findPython(), "-B", inRoot("python/cuda_primer"), part);
    addStrings(&command, arguments);
    becomeProgram(command);
}

static Strings wordsForPython(Arguments arguments)
{
    Strings words = remainingWords(&arguments);
    for (int i = 0; i < words.count; i++)
        if (*words.at[i] == '-') answerHelpOrVersion(&(Arguments){.option = words.at[i]});
    return words;
}

int plotCommand(Arguments arguments) { becomePython("plotting", wordsForPython(arguments)); }

// In a student's copy of the course, the engine is that copy's.
int chatCommand(Arguments arguments)
{
    Strings words = {0};
    addString(&words, newText("--lesson=%s", inCourse("ch14_language_model")));
    addStrings(&words, wordsForPython(arguments));
    setVariable("PRIMER_CALLER", ownPath());
    becomePython("chat", words);
}
