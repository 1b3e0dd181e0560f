// From one source file to an object. A .cu file is preprocessed, rewritten and then compiled.
#include "explain.h"
#include "files.h"
#include "macros.h"
#include "steps.h"
#include "system.h"

#include <string.h>

// The emulated device has compute capability 7.5.
#define ARCHITECTURE "750"
static const char *const NVCC_MACROS =
    "-D__CUDACC__=1 -D__NVCC__=1 -D__CUDACC_VER_MAJOR__=13 "
    "-D__CUDACC_VER_MINOR__=0 -D__CUDA_ARCH_LIST__=" ARCHITECTURE;

// Older CUDA code is full of what these warn about, and nvcc lets it pass. Also, the compiler no
// longer sees which code came from a macro, and would warn about that code.
static const char *const QUIET =
    "-Wno-narrowing -Wno-write-strings -Wno-register -Wno-unused-result -Wno-unknown-pragmas";
static const char *const QUIET_GCC = "-Wno-unused-but-set-parameter";
static const char *const QUIET_CLANG =
    "-Wno-parentheses-equality -Wno-unused-value -Wno-unused-function -Wno-unused-lambda-capture "
    "-Wno-unused-const-variable -Wno-gnu-line-marker -Wno-unknown-warning-option";

static const char *emulatorPath(const Build *build, const char *name)
{
    return newText("%s/%s", build->tools.emulatorFolder, name);
}

HeaderFolders headerFolders(const Build *build)
{
    HeaderFolders folders = {.emulator = emulatorPath(build, "include")};
    addWords(&folders.user, build->request->includeFolders);
    addWord(&folders.user, emulatorPath(build, "compat"));
    return folders;
}

// nvcc optimises kernels unless it is given -G, so with no option at all the driver does too.
static const char *optimizationOf(const Request *request)
{
    if (request->deviceDebug) return "-O0";
    if (request->optimization) return newText("-O%s", request->optimization);
    return request->hostDebug ? "-Og" : "-O2";
}

static Words commandFor(const Build *build, Language language)
{
    const Request *request = build->request;
    const Toolchain *tools = &build->tools;
    Words given = compilerCommand(build, tools->openMpCompileFlags), command = {0};
    addWord(&command, given.at[0]);
    if (!request->fromCMake) {
        addWord(&command, optimizationOf(request));
        if (request->hostDebug || request->deviceDebug) addWord(&command, "-g");
        bool newest = request->standard && strcmp(request->standard, "c++20") == 0;
        if (language != C) addWord(&command, newest ? "-std=gnu++20" : "-std=gnu++17");
    }
    for (int i = 1; i < given.count; i++) // the emulator's headers need C++17
        if (language != CUDA || !isAmong(given.at[i], "-std=c++0* -std=c++11 -std=c++14"))
            addWord(&command, given.at[i]);
    // clang would take a no-break space for a space, and nvcc does not.
    if (tools->isClang) ADD(&command, "-Qunused-arguments", "-Werror=unicode-whitespace");
    return command;
}

static bool isOptional(Sources sources, const char *header)
{
    return anyMentions(sources, newText("__has_include(<%s>)", header));
}

// Each header of an unsupported library gets a stand-in, so that the preprocessor says whether the
// #include counts. Returns their folder.
static const char *writeAbsentHeaders(Sources sources)
{
    static int folders;
    const char *folder = newText("absent%d/", folders++);
    for (const Source *source = sources.at; source < sources.at + sources.count; source++) {
        for (int i = 0; i < source->includeCount; i++) {
            const char *name = source->includes[i].name;
            if (source->includes[i].library && !isOptional(sources, name))
                writeFile(scratchPath(newText("%s%s", folder, name)),
                          newText(ABSENT_HEADER "%s\n", name));
        }
    }
    return scratchPath(folder);
}

static Words preprocessorFlagsFor(const Build *build, const Unit *unit, const char *runtime)
{
    const Request *request = build->request;
    Words flags = {0}, folders = headerFolders(build).user;
    addWords(&flags, build->tools.openMpIncludeFlags);
    Words macros = splitAt(request->mode->macros, ' ');
    for (int i = 0; i < macros.count; i++) addWord(&flags, newText("-D%s", macros.at[i]));
    if (unit->language == CUDA) {
        addWords(&flags, splitAt(NVCC_MACROS, ' '));
        if (request->relocatable) addWord(&flags, "-D__CUDACC_RDC__=1");
        ADD(&flags, "-include", runtime);
    }
    addWords(&flags, request->preprocessorFlags);
    for (int i = 0; i < request->forcedIncludes.count; i++)
        ADD(&flags, "-include", asArgument(request->forcedIncludes.at[i]));

    // The emulator's headers come first, since a Makefile may also name the toolkit's.
    ADD(&flags, "-I", emulatorPath(build, "include"), "-I", writeAbsentHeaders(unit->sources));
    for (int i = 0; i < folders.count; i++) ADD(&flags, "-I", asArgument(folders.at[i]));

    const Source *first = &unit->sources.at[0];
    if (first->copy) ADD(&flags, "-iquote", asArgument(newText("%s.", folderOf(first->path))));
    ADD(&flags, "-x", unit->language == C ? "c" : "c++",
        asArgument(first->copy ? first->copy : first->path));
    return flags;
}

static Words dependencyFlagsFor(const Request *request, const Unit *unit)
{
    Words flags = {0};
    if (!unit->dependencyFile) return flags;
    addWords(&flags, request->dependencyFlags);
    ADD(&flags, "-MF", asArgument(unit->dependencyFile));
    if (!hasWord(flags, "-MT")) ADD(&flags, "-MQ", unit->target);
    return flags;
}

static const char *spelledForMake(const char *path)
{
    return replaced(replaced(replaced(path, " ", "\\ "), "#", "\\#"), "$", "$$");
}

// The copies will be gone, and it is a change to the originals that must cause a rebuild.
static void nameOriginals(const Unit *unit, const char *shielded, const char *runtime)
{
    const char *rules = readFile(unit->dependencyFile).bytes;
    if (shielded) rules = replaced(rules, spelledForMake(shielded), spelledForMake(runtime));
    int copies = anyConverted(unit->sources) ? unit->sources.count : 0;
    for (int i = copies - 1; i >= 0; i--) {
        const Source *source = &unit->sources.at[i];
        rules = replaced(rules, spelledForMake(source->copy), spelledForMake(source->path));
    }
    writeFile(unit->dependencyFile, rules);
}

static void runCompiler(const Build *build, const Unit *unit, Words flags, const char *output)
{
    Words command = commandFor(build, unit->language);
    addWords(&command, flags);
    ADD(&command, "-o", asArgument(output));
    runStep(build, command, unit->sources);
}

// Like nvcc, the driver preprocesses for the host and for the device, if the two can differ.
static const char *rewrite(const Build *build, const Unit *unit, Words preprocessorFlags)
{
    const Request *request = build->request;
    const char *host = scratchPath("host.ii"), *rewritten = scratchPath("rewritten.ii");
    Words flags = dependencyFlagsFor(request, unit), command = {0};
    addWord(&flags, "-E");
    addWords(&flags, preprocessorFlags);
    runCompiler(build, unit, flags, host);

    ADD(&command, build->tools.rewriter, host, rewritten);
    if (anyMentions(unit->sources, "__CUDA_ARCH__")) {
        const char *device = scratchPath("device.ii");
        flags = splitAt("-E -w -D__CUDA_ARCH__=" ARCHITECTURE, ' ');
        addWords(&flags, preprocessorFlags);
        runCompiler(build, unit, flags, device);
        ADD(&command, "--device-side", device);
    }
    if (request->relocatable) addWord(&command, "--relocatable");
    if (request->relaxedConstexpr) addWord(&command, "--relaxed-constexpr");
    runStep(build, command, unit->sources);
    return rewritten;
}

void compileUnit(const Build *build, const Unit *unit)
{
    const Request *request = build->request;
    bool clang = build->tools.isClang, copied = anyConverted(unit->sources);
    if (copied) writeCopies(unit->sources, unit->sources.count, "source", scratchPath);

    bool textOnly = request->goal == PREPROCESS || request->goal == LIST_HEADERS;
    const char *runtime = emulatorPath(build, "include/cuda_runtime.h");
    const char *shielded = textOnly ? NULL : writeShieldedRuntime(request->preprocessorFlags);
    Words flags = {0};
    Words preprocessorFlags = preprocessorFlagsFor(build, unit, shielded ? shielded : runtime);
    addWord(&flags, textOnly ? "-E" : "-c");
    addWords(&flags, splitAt(clang ? request->mode->clangFlags : request->mode->gccFlags, ' '));
    if (unit->language == CUDA && !textOnly) {
        addWords(&flags, splitAt(newText("%s %s", QUIET, clang ? QUIET_CLANG : QUIET_GCC), ' '));
        addWord(&flags, rewrite(build, unit, preprocessorFlags));
    } else {
        addWords(&flags, dependencyFlagsFor(request, unit));
        addWords(&flags, preprocessorFlags);
    }
    runCompiler(build, unit, flags, unit->output);
    if ((copied || shielded) && unit->dependencyFile && !request->dryRun)
        nameOriginals(unit, shielded, runtime);
}
