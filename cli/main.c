// primer: the course's one command. In a checkout, scripts/primer builds it and then starts it.
#include "commands.h"

#include <stdio.h>

static const struct {
    const char *name;
    int (*run)(Arguments arguments);
} COMMANDS[] = {
    {"run", runCommand},         {"check", checkCommand},       {"map", mapCommand},
    {"profile", profileCommand}, {"exercise", exerciseCommand}, {"grade", gradeCommand},
    {"step", stepCommand},       {"doctor", doctorCommand},     {"init", initCommand},
    {"plot", plotCommand},       {"chat", chatCommand},
};

int main(int argc, char **argv)
{
    const char *command = argc > 1 ? argv[1] : "--help";
    Arguments arguments = {.words = {(const char **)argv, argc}, .next = 2};
    learnOwnName(argv[0]);
    findInstallation();
    adoptOrphans();
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (!isSame(command, COMMANDS[i].name)) continue;
        beginCommand(command);
        finish(COMMANDS[i].run(arguments));
    }
    arguments.option = command;
    answerHelpOrVersion(&arguments);
    fail("there is no command '%s'. The commands are init, run, check, map, step, profile, "
         "plot, chat, exercise, grade and doctor; see --help.",
         command);
}
