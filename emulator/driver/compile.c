// From one source file to an object. A .cu file is preprocessed, rewritten and then compiled.
#include "../base/devices.h"
#include "../base/files.h"
#include "../base/system.h"
#include "excerpts.h"
#include "explain.h"
#include "macros.h"
#include "objectCache.h"
#include "precompiled.h"
#include "steps.h"

#include <string.h>

static const char *const NVCC_MACROS = "-D__CUDACC__=1 -D__NVCC__=1 -D__CUDACC_VER_MAJOR__=13 "
                                       "-D__CUDACC_VER_MINOR__=0 -D__CUDACC_VER_BUILD__=0";

// Older CUDA code is full of what these warn about, and nvcc lets it pass. Also, the compiler no
// longer sees which code came from a macro, and would warn about that code.
static const char *const QUIET =
    "-Wno-narrowing -Wno-write-strings -Wno-register -Wno-unused-result -Wno-unknown-pragmas";
static const char *const QUIET_GCC = "-Wno-unused-but-set-parameter -Wno-psabi";
static const char *const QUIET_CLANG =
    "-Wno-parentheses-equality -Wno-unused-value -Wno-unused-function -Wno-unused-lambda-capture "
    "-Wno-unused-const-variable -Wno-gnu-line-marker -Wno-unknown-warning-option";

static int capabilityOf(const Options *options)
{
    return emulatedDevice(options->architecture)->capability;
}

static const char *emulatorPath(const Build *build, const char *name)
{
    return newText("%s/%s", build->tools.emulatorFolder, name);
}

HeaderFolders headerFolders(const Build *build)
{
    HeaderFolders folders = {.emulator = emulatorPath(build, "include")};
    addStrings(&folders.user, build->options->includeFolders);
    addString(&folders.user, emulatorPath(build, "compat"));
    return folders;
}

// nvcc optimises kernels unless it is given -G, so with no option at all the driver does too.
static const char *optimizationOf(const Options *options)
{
    if (options->deviceDebug) return "-O0";
    if (options->optimization) return newText("-O%s", options->optimization);
    return options->hostDebug ? "-Og" : "-O2";
}

static Strings commandFor(const Build *build, Language language)
{
    const Options *options = build->options;
    const Toolchain *tools = &build->tools;
    Strings given = compilerCommand(build, tools->openMpCompileFlags), command = {0};
    addString(&command, given.at[0]);
    if (!options->fromCMake) {
        addString(&command, optimizationOf(options));
        if (options->hostDebug || options->deviceDebug) addString(&command, "-g");
        bool newest = options->standard && strcmp(options->standard, "c++20") == 0;
        if (language != C) addString(&command, newest ? "-std=gnu++20" : "-std=gnu++17");
    }
    for (int i = 1; i < given.count; i++) // the emulator's headers need C++17
        if (language != CUDA || !isAmong(given.at[i], "-std=c++0* -std=c++11 -std=c++14"))
            addString(&command, given.at[i]);
    // Every processor must round a * b + c alike, and notice what a GPU would do differently.
    // Kernels read one type's memory as another's, and nvcc lets them.
    if (language == CUDA) ADD(&command, "-ffp-contract=off", "-fno-strict-aliasing");
    if (language == CUDA) addString(&command, "-fsanitize=shift-exponent,float-cast-overflow");
    if (language == CUDA && tools->isForArm)
        addString(&command, "-fsanitize=integer-divide-by-zero");
    // Two libraries may each have a kernel of one name, and gcc would give the two one set of
    // variables.
    if (!tools->isClang && hasString(given, "-fPIC")) addString(&command, "-fno-gnu-unique");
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

static Strings preprocessorFlagsFor(const Build *build, const Unit *unit, const char *runtime)
{
    const Options *options = build->options;
    Strings flags = {0}, folders = headerFolders(build).user;
    addStrings(&flags, build->tools.openMpIncludeFlags);
    Strings macros = splitAt(options->mode->hooks->macros, ' ');
    for (int i = 0; i < macros.count; i++) addString(&flags, newText("-D%s", macros.at[i]));
    if (options->architecture)
        addString(&flags, newText("-DCUDA_EMULATOR_CAPABILITY=%d", capabilityOf(options)));
    if (unit->language == CUDA) {
        addStrings(&flags, splitAt(NVCC_MACROS, ' '));
        addString(&flags, newText("-D__CUDA_ARCH_LIST__=%d0", capabilityOf(options)));
        if (options->relocatable) addString(&flags, "-D__CUDACC_RDC__=1");
        if (options->fastMath) addString(&flags, "-DCUDA_EMULATOR_FAST_MATH");
        if (options->flushesDenormals) addString(&flags, "-DCUDA_EMULATOR_FTZ");
        ADD(&flags, "-include", runtime);
    }
    addStrings(&flags, options->preprocessorFlags);
    // Ubuntu's gcc defines this, and memset then becomes a built-in that no hook sees.
    if (options->mode != plainMode) addString(&flags, "-U_FORTIFY_SOURCE");
    for (int i = 0; i < options->forcedIncludes.count; i++)
        ADD(&flags, "-include", asArgument(options->forcedIncludes.at[i]));

    // The emulator's headers come first, since a Makefile may also name the toolkit's.
    ADD(&flags, "-I", emulatorPath(build, "include"), "-I", writeAbsentHeaders(unit->sources));
    for (int i = 0; i < folders.count; i++) ADD(&flags, "-I", asArgument(folders.at[i]));

    const Source *first = &unit->sources.at[0];
    if (first->copy) ADD(&flags, "-iquote", asArgument(newText("%s.", folderOf(first->path))));
    ADD(&flags, "-x", unit->language == C ? "c" : "c++",
        asArgument(first->copy ? first->copy : first->path));
    return flags;
}

static Strings dependencyFlagsFor(const Options *options, const Unit *unit)
{
    Strings flags = {0};
    if (!unit->dependencyFile) return flags;
    addStrings(&flags, options->dependencyFlags);
    ADD(&flags, "-MF", asArgument(unit->dependencyFile));
    if (!hasString(flags, "-MT")) ADD(&flags, "-MQ", unit->target);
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

static bool runCompiler(const Build *build, const Unit *unit, Strings flags, const char *output)
{
    Strings command = commandFor(build, unit->language);
    addStrings(&command, flags);
    ADD(&command, "-o", asArgument(output));
    return runStep(build, command, unit->sources);
}

// A header may also come by a macro, or by an option. The preprocessor marks the start of each.
static bool asksForArchitecture(const Build *build, const Unit *unit, const char *preprocessed)
{
    static const char NAME[] = "__CUDA_ARCH_", MARKER[] = "\n# 1 \"";
    if (anyMentions(unit->sources, NAME) ||
        strstr(joined(build->options->preprocessorFlags, " "), NAME))
        return true;
    for (const char *at = build->options->dryRun ? "" : readFile(preprocessed).bytes;
         (at = strstr(at, MARKER));) {
        at += strlen(MARKER);
        const char *path = newText("%.*s", (int)strcspn(at, "\"\n"), at);
        bool isUsers = startsWith(at + strlen(path), "\" 1\n") &&
                       !startsWith(path, build->tools.emulatorFolder);
        if (isUsers && isFile(path) && contentsHold(readFile(path), NAME)) return true;
    }
    return false;
}

// Like nvcc, the driver preprocesses for the host and for the device, if the two can differ.
static const char *rewrite(const Build *build, const Unit *unit, Strings preprocessorFlags)
{
    const Options *options = build->options;
    const char *host = scratchPath("host.ii"), *rewritten = scratchPath("rewritten.ii");
    Strings flags = dependencyFlagsFor(options, unit), command = {0};
    addString(&flags, "-E");
    addStrings(&flags, preprocessorFlags);
    runCompiler(build, unit, flags, host);

    ADD(&command, build->tools.rewriter, host, rewritten);
    if (asksForArchitecture(build, unit, host)) {
        const char *device = scratchPath("device.ii");
        flags = splitAt(newText("-E -w -D__CUDA_ARCH__=%d0", capabilityOf(options)), ' ');
        if (options->isSpecific)
            ADD(&flags, newText("-D__CUDA_ARCH_FEAT_SM%d_ALL=1", options->architecture),
                newText("-D__CUDA_ARCH_SPECIFIC__=%d0", options->architecture));
        addStrings(&flags, preprocessorFlags);
        runCompiler(build, unit, flags, device);
        ADD(&command, "--device-side", device);
    }
    if (options->architecture)
        addString(&command,
                  newText("--sm_%d%s", capabilityOf(options), options->isSpecific ? "a" : ""));
    if (options->relocatable) addString(&command, "--relocatable");
    if (options->relaxedConstexpr) addString(&command, "--relaxed-constexpr");
    runStep(build, command, unit->sources);
    return rewritten;
}

static void compileRewritten(const Build *build, const Unit *unit, Strings flags,
                             const char *rewritten, bool isUsual)
{
    Strings command = commandFor(build, CUDA);
    addStrings(&command, flags);
    const char *cached = isUsual ? cachedObjectFor(build, command, rewritten) : NULL;
    if (cached && isFile(cached)) {
        copyFile(unit->output, cached);
        return;
    }
    addString(&flags, isUsual ? withPrecompiledStart(build, command, rewritten) : rewritten);
    bool isSilent = runCompiler(build, unit, flags, unit->output);
    if (cached && isSilent) keepObject(cached, unit->output); // a warning must come again
}

// Without -arch, a file that asks whether it has wgmma, or the instructions of some later GPU, is
// told that it has.
static Options withArchitectureFor(Options options, const Unit *unit)
{
    if (!options.architecture && anyMentions(unit->sources, "__CUDA_ARCH_FEAT_SM90_ALL")) {
        options.architecture = 90;
        options.isSpecific = true;
    }
    for (int wanted = 90; wanted >= 80 && !options.architecture; wanted -= 10)
        if (anyMentions(unit->sources, newText("HAS_SM_%d", wanted))) options.architecture = wanted;
    return options;
}

void compileUnit(const Build *given, const Unit *unit)
{
    const Options own = withArchitectureFor(*given->options, unit), *options = &own;
    const Build *build = &(Build){options, given->tools};
    bool clang = build->tools.isClang, copied = anyConverted(unit->sources);
    if (copied) writeCopies(unit->sources, unit->sources.count, "source", FOR_HOST_COMPILER);

    bool textOnly = options->goal == PREPROCESS || options->goal == LIST_HEADERS;
    const char *runtime = emulatorPath(build, "include/cuda_runtime.h");
    const char *shielded = textOnly ? NULL : writeShieldedRuntime(options->preprocessorFlags);
    Strings flags = {0};
    Strings preprocessorFlags = preprocessorFlagsFor(build, unit, shielded ? shielded : runtime);
    addString(&flags, textOnly ? "-E" : "-c");
    addStrings(
        &flags,
        splitAt(clang ? options->mode->hooks->clangFlags : options->mode->hooks->gccFlags, ' '));
    if (options->mode != plainMode) { // reports need lines alone, and the rest takes time
        addString(&flags, "-gdwarf-4");
        if (!options->hostDebug && !options->deviceDebug) addString(&flags, "-g1");
    }
    if (unit->language == CUDA && !textOnly) {
        addStrings(&flags, splitAt(newText("%s %s", QUIET, clang ? QUIET_CLANG : QUIET_GCC), ' '));
        ADD(&flags, clang ? NO_EXCERPTS_CLANG : NO_EXCERPTS_GCC, "-fdiagnostics-color=never");
        compileRewritten(build, unit, flags, rewrite(build, unit, preprocessorFlags),
                         !shielded && !copied && !options->dryRun);
    } else {
        addStrings(&flags, dependencyFlagsFor(options, unit));
        addStrings(&flags, preprocessorFlags);
        runCompiler(build, unit, flags, unit->output);
    }
    if ((copied || shielded) && unit->dependencyFile && !options->dryRun)
        nameOriginals(unit, shielded, runtime);
}
