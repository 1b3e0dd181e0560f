// primer-nvcc: a stand-in for nvcc that builds programs for the CPU emulator.
#include "../base/files.h"
#include "../base/system.h"
#include "../base/utf8.h"
#include "confusables.h"
#include "encoding.h"
#include "libraries.h"
#include "plan.h"

#include <stdio.h>

static void requireInputs(const Options *options)
{
    if (options->inputs.count == 0) fail("there is no input file. See --help.");
    for (int i = 0; i < options->inputs.count; i++) {
        const char *path = options->inputs.at[i];
        if (isFolder(path)) fail("'%s' is a folder. Name the files in it.", path);
        if (!isFile(path)) fail("there is no file '%s'.", path);
    }
}

static Strings linkOptionsOf(Sources sources)
{
    Strings links = {0};
    for (const Source *source = sources.at; source < sources.at + sources.count; source++)
        for (int i = 0; i < source->includeCount; i++) {
            const char *link = linkOptionFor(source->includes[i].name);
            if (link && source->includes[i].source < 0) addString(&links, link);
        }
    return links;
}

// For primer run --gpu: NVIDIA's nvcc reads only UTF-8, and says little about pasted characters.
// COPY.links gets the libraries that they need.
static void copyAsUtf8(const Options *options)
{
    if (!options->output || isFile(options->output) || options->inputs.count > 1)
        fail("--copy-utf8 takes one file, and -o with the name of a new one.");
    Sources sources =
        readSources(options->inputs.at[0], (HeaderFolders){.user = options->includeFolders});
    Strings warnings = findConfusables(sources, "warning");
    for (int i = 0; i < warnings.count; i++) fprintf(stderr, "%s\n", warnings.at[i]);
    bool allSuit = !anyConverted(sources);
    for (int i = 0; i < sources.count; i++) allSuit &= isUtf8(sources.at[i].text);
    writeCopies(sources, allSuit ? 1 : sources.count, options->output, FOR_NVCC);
    writeFile(newText("%s.links", options->output), joined(linkOptionsOf(sources), " "));
}

// In the emulator every call is the host linker's business, so -dlink only has to leave an object.
static void writeEmptyObject(const Build *build, const char *output)
{
    const char *empty = scratchPath("empty.cpp");
    writeFile(empty, "");
    Strings command = {0};
    ADD(&command, build->tools.compiler, "-c", empty, "-o", asArgument(output));
    runStep(build, command, (Sources){0});
}

static int buildAll(const Options *options)
{
    Build build = {options, findToolchain(options)};
    if (options->verbose) showSettings(&build);
    requireInputs(options);
    Plan plan = makePlan(&build);
    Strings objects = {0}, program = {0};
    for (const Unit *unit = plan.units; unit < plan.units + options->inputs.count; unit++) {
        if (unit->language != OBJECT) compileUnit(&build, unit);
        addString(&objects, unit->language == OBJECT ? unit->path : unit->output);
    }
    for (int i = 0; i < plan.printed.count && !options->dryRun; i++)
        fputs(readFile(plan.printed.at[i]).bytes, stdout);

    if (options->goal == LINK) linkProgram(&build, objects, plan.output);
    if (options->goal == ARCHIVE) archiveObjects(&build, objects, plan.output);
    if (options->goal == DEVICE_LINK) writeEmptyObject(&build, plan.output);
    if (options->goal != LINK || !options->run || options->dryRun) return 0;
    addString(&program, newText("%s%s", *folderOf(plan.output) ? "" : "./", plan.output));
    return runProgram(program, NULL);
}

static int carryOut(const Options *options)
{
    if (options->goal == PRINT_HELP) {
        printHelp();
    } else if (options->goal == PRINT_VERSION) { // CMake and Makefiles look for these words
        puts("primer-nvcc: cuda-primer's driver, which builds for the CPU emulator\n"
             "It stands in for nvcc: NVIDIA (R) Cuda compiler driver, release 13.0, V13.0.0");
    } else if (options->goal == PRINT_CUDA_HOME) {
        const char *home = findToolchain(options).cudaHome;
        if (!isFolder(home)) fail("--cuda-home needs Linux, WSL or macOS.");
        puts(home);
    } else if (options->goal == PRINT_UTF8) {
        requireInputs(options);
        const char *path = options->inputs.at[0];
        printf("%s%s", lineDirective(path), readSourceText(path).text);
    } else if (options->goal == COPY_UTF8) {
        requireInputs(options);
        copyAsUtf8(options);
    } else {
        return buildAll(options);
    }
    return 0;
}

int main(int argc, char **argv)
{
    toolName = "primer-nvcc";
    bool launcher = argc > 2 && isAmong(argv[1], "--launch");
    Strings arguments = {(const char **)argv + 1 + launcher, argc - 1 - launcher};
    Options options = launcher ? parseCompilerCommand(arguments) : parseOptions(arguments);
    // A target's other sources are the compiler's own business.
    finish(launcher && !options.language ? runProgram(arguments, NULL) : carryOut(&options));
}
