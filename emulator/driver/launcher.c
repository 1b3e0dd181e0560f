// CMake's command line. As a compiler launcher, the driver gets every flag that a target has.
#include "request.h"

Request parseCompilerCommand(Words command)
{
    Request request = {
        .goal = COMPILE, .mode = plainMode, .compiler = command.at[0], .fromCMake = true};
    for (int i = 1; i < command.count; i++) {
        const char *word = command.at[i];
        bool hasValue = isAmong(word, "-c -o -MF -MT -D -U -I -isystem -include");
        if (hasValue && i + 1 == command.count) fail("%s needs a value.", word);
        const char *value = hasValue ? command.at[++i] : word + (*word && word[1] ? 2 : 0);
        if (isAmong(word, "-c"))
            addWord(&request.inputs, value);
        else if (isAmong(word, "-o"))
            request.output = value;
        else if (isAmong(word, "-MF"))
            request.dependencyFile = value;
        else if (isAmong(word, "-MT"))
            ADD(&request.dependencyFlags, word, value);
        else if (isAmong(word, "-MD -MMD"))
            addWord(&request.dependencyFlags, word);
        else if (isAmong(word, "-D* -U*"))
            addWord(&request.preprocessorFlags, newText("%.2s%s", word, value));
        else if (isAmong(word, "-isystem"))
            ADD(&request.preprocessorFlags, word, value);
        else if (isAmong(word, "-I*"))
            addWord(&request.includeFolders, value);
        else if (isAmong(word, "-include"))
            addWord(&request.forcedIncludes, value);
        else
            addWord(&request.hostFlags, word);
    }
    // cmake/Emulator.cmake gives this ending to a file that includes the .cu file.
    if (request.inputs.count == 1 && endsWith(request.inputs.at[0], ".cu.cpp"))
        request.language = "cu";
    return request;
}
