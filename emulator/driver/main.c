// primer-nvcc: a stand-in for nvcc that builds programs for the CPU emulator.
#include "files.h"
#include "pasted.h"
#include "plan.h"
#include "system.h"

#include <stdio.h>

static void requireInputs(const Request *request)
{
    if (request->inputs.count == 0) fail("there is no input file. See --help.");
    for (int i = 0; i < request->inputs.count; i++) {
        const char *path = request->inputs.at[i];
        if (isFolder(path)) fail("'%s' is a folder. Name the files in it.", path);
        if (!isFile(path)) fail("there is no file '%s'.", path);
    }
}

static const char *unchanged(const char *path) { return path; }

// For run.sh --gpu: NVIDIA's nvcc reads only UTF-8, and says little about pasted characters.
static void copyAsUtf8(const Request *request)
{
    if (!request->output || isFile(request->output) || request->inputs.count > 1)
        fail("--copy-utf8 takes one file, and -o with the name of a new one.");
    Sources sources =
        readSources(request->inputs.at[0], (HeaderFolders){.user = request->includeFolders});
    Words warnings = findPastedCharacters(sources, "warning");
    for (int i = 0; i < warnings.count; i++) fprintf(stderr, "%s\n", warnings.at[i]);
    writeCopies(sources, anyConverted(sources) ? sources.count : 1, request->output, unchanged);
}

// In the emulator every call is the host linker's business, so -dlink only has to leave an object.
static void writeEmptyObject(const Build *build, const char *output)
{
    const char *empty = scratchPath("empty.cpp");
    writeFile(empty, "");
    Words command = {0};
    ADD(&command, build->tools.compiler, "-c", empty, "-o", asArgument(output));
    runStep(build, command, (Sources){0});
}

static int buildAll(const Request *request)
{
    Build build = {request, findToolchain(request)};
    Plan plan = makePlan(&build);
    Words objects = {0}, program = {0};
    for (const Unit *unit = plan.units; unit < plan.units + request->inputs.count; unit++) {
        if (unit->language != OBJECT) compileUnit(&build, unit);
        addWord(&objects, unit->language == OBJECT ? unit->path : unit->output);
    }
    for (int i = 0; i < plan.printed.count && !request->dryRun; i++)
        fputs(readFile(plan.printed.at[i]).bytes, stdout);

    if (request->goal == LINK) linkProgram(&build, objects, plan.output);
    if (request->goal == ARCHIVE) archiveObjects(&build, objects, plan.output);
    if (request->goal == DEVICE_LINK) writeEmptyObject(&build, plan.output);
    if (request->goal != LINK || !request->run || request->dryRun) return 0;
    addWord(&program, newText("%s%s", *folderOf(plan.output) ? "" : "./", plan.output));
    return runProgram(program, NULL);
}

static int carryOut(const Request *request)
{
    if (request->goal == PRINT_HELP) {
        printHelp();
    } else if (request->goal == PRINT_VERSION) { // Makefiles look for the word "release"
        puts("primer-nvcc: cuda-primer's stand-in for nvcc, which builds for the CPU emulator\n"
             "It follows the CUDA compilation tools, release 13.0, V13.0.0");
    } else {
        requireInputs(request);
        if (request->goal == PRINT_UTF8)
            fputs(textWithName(readSources(request->inputs.at[0], (HeaderFolders){0}).at), stdout);
        else if (request->goal == COPY_UTF8)
            copyAsUtf8(request);
        else
            return buildAll(request);
    }
    return 0;
}

int main(int argc, char **argv)
{
    bool launcher = argc > 2 && isAmong(argv[1], "--launch");
    Words arguments = {(const char **)argv + 1 + launcher, argc - 1 - launcher};
    Request request = launcher ? parseCompilerCommand(arguments) : parseOptions(arguments);
    // A target's other sources are the compiler's own business.
    finish(launcher && !request.language ? runProgram(arguments, NULL) : carryOut(&request));
}
