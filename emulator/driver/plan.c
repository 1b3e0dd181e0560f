#include "plan.h"

#include "files.h"
#include "system.h"

#include <string.h>

#ifdef _WIN32
#define DEFAULT_PROGRAM "a.exe"
#else
#define DEFAULT_PROGRAM "a.out"
#endif

static const char *withExtension(const char *path, const char *extension)
{
    return newText("%.*s%s", (int)(strlen(path) - strlen(extensionOf(path))), path, extension);
}

static const char *outputOr(const Request *request, const char *name)
{
    if (request->output) return request->output;
    return request->outputFolder ? newText("%s/%s", request->outputFolder, name) : name;
}

static const char *combinedOutput(const Request *request)
{
    if (request->goal == LINK) return outputOr(request, DEFAULT_PROGRAM);
    if (request->goal == ARCHIVE) return outputOr(request, "a.a");
    return request->goal == DEVICE_LINK ? outputOr(request, "a_dlink.o") : NULL;
}

static void chooseOutputs(Plan *plan, const Request *request, int index)
{
    Unit *unit = &plan->units[index];
    const char *object = withExtension(nameOf(unit->path), ".o");
    const char *scratch = scratchPath(newText("%d/%s", index, object));
    const char *text = request->output ? request->output : scratchPath(newText("%d/text", index));
    unit->output = scratch;
    unit->target = request->goal == LIST_HEADERS ? object : outputOr(request, object);
    if (request->goal == COMPILE) unit->output = unit->target;
    if (request->goal == PREPROCESS) unit->output = text;

    if (request->goal == LIST_HEADERS)
        unit->dependencyFile = text = request->dependencyFile ? request->dependencyFile : text;
    else if (hasWord(request->dependencyFlags, "-MD") || hasWord(request->dependencyFlags, "-MMD"))
        unit->dependencyFile =
            request->dependencyFile ? request->dependencyFile : withExtension(unit->target, ".d");
    bool makesText = request->goal == PREPROCESS || request->goal == LIST_HEADERS;
    if (makesText && text != request->output && text != request->dependencyFile)
        addWord(&plan->printed, text);
}

static void requireWritable(const char *output, Words read)
{
    if (!output) return;
    for (int i = 0; i < read.count; i++)
        if (isSameFile(output, read.at[i]))
            fail("the output '%s' is also an input, and would be lost. Choose another name.",
                 output);
    if (isFile(output) && isAmong(extensionOf(output), ".cu .cuh .c .cc .cpp .cxx .h .hpp"))
        fail("the output '%s' is a source file, and would be lost. Choose another name.", output);
    if (isFolder(output)) fail("the output '%s' is a folder. Name a file.", output);
    if (!isFolder(newText("%s.", folderOf(output))))
        fail("cannot write '%s': its folder does not exist.", output);
}

Plan makePlan(const Build *build)
{
    const Request *request = build->request;
    int count = request->inputs.count;
    Plan plan = {resized(NULL, (size_t)count * sizeof(Unit)), combinedOutput(request), {0}};
    if (!plan.output && request->output && count > 1)
        fail("-o names one output, but each of the %d files needs its own. Leave -o out.", count);

    Words read = {0}, written = {0};
    addWords(&read, request->inputs);
    addWords(&read, request->forcedIncludes);
    for (int i = 0; i < count; i++) {
        const char *path = request->inputs.at[i];
        Unit *unit = &plan.units[i];
        *unit = (Unit){.path = path, .language = languageOf(request, path)};
        if (unit->language == OBJECT) continue;
        unit->sources = readSources(path, headerFolders(build));
        for (int s = 0; s < unit->sources.count; s++) addWord(&read, unit->sources.at[s].path);
        chooseOutputs(&plan, request, i);
        if (hasWord(written, unit->output))
            fail("two files would both become '%s'. Compile them one by one, with -o.",
                 unit->output);
        addWord(&written, unit->output);
        if (unit->dependencyFile) addWord(&written, unit->dependencyFile);
    }
    requireWritable(plan.output, read);
    for (int i = 0; i < written.count; i++) requireWritable(written.at[i], read);
    return plan;
}
