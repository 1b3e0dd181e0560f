#include "toolchain.h"

#include "../base/files.h"
#include "../base/folders.h"
#include "../base/system.h"

#include <string.h>

// cmake/Emulator.cmake sets these to what it found. A list has | between its items.
#ifndef BUILT_WITH
#define BUILT_WITH ""
#define LINKER_FLAG ""
#define OPENMP_INCLUDE_FLAGS ""
#define OPENMP_COMPILE_FLAGS ""
#define OPENMP_LINK_FLAGS ""
#endif

#ifdef _WIN32
#define PROGRAM_ENDING ".exe"
#define LINK_FLAGS "-static"
#else
#define PROGRAM_ENDING ""
#define LINK_FLAGS "-pthread -ldl"
#endif

#ifdef __aarch64__
enum { IS_ON_ARM = 1 };
#else
enum { IS_ON_ARM = 0 };
#endif

// For libraries that were themselves built with sanitizers.
#ifndef SANITIZER_FLAGS
#define SANITIZER_FLAGS ""
#endif

static const char *usualCompiler(void)
{
#ifndef _WIN32
    Strings names = splitAt("c++ g++ clang++", ' ');
    for (int i = 0; i < names.count; i++)
        if (findProgram(names.at[i])) return names.at[i];
    fail("there is no C++ compiler. Install g++ or clang++: on Debian or Ubuntu with apt install "
         "g++, "
         "and on macOS with xcode-select --install.");
#endif
    return "c++";
}

static const char *chooseCompiler(const char *asked)
{
    if (!asked)
        return isFile(BUILT_WITH) ? BUILT_WITH : usualCompiler(); // an installation may have moved
    if (isFolder(asked)) return newText("%s/g++", asked);
    // nvcc is often given the C compiler, which would link without the C++ library.
    const char *name = replaced(nameOf(asked), "gcc", "g++");
    if (!strstr(name, "++"))
        name = isAmong(name, "cc") ? "c++" : replaced(name, "clang", "clang++");
    return newText("%s%s", folderOf(asked), name);
}

static const char *versionOf(const char *compiler)
{
    Strings command = {0};
    ADD(&command, compiler, "--version");
    const char *log = scratchPath("version");
    runProgram(command, log);
    const char *banner = readFile(log).bytes;
    if (strstr(banner, "nvcc")) fail("-ccbin takes g++ or clang++, and '%s' is neither.", compiler);
    return banner;
}

// A build folder has the parts beside the driver, and a note of where the source is.
static void findParts(Toolchain *tools)
{
    const char *folder = folderOf(ownPath()), *note = newText("%semulator-folder.txt", folder);
    if (isFile(note)) {
        const char *text = readFile(note).bytes;
        tools->libraryFolder = folder;
        tools->emulatorFolder = newText("%.*s", (int)strcspn(text, "\r\n"), text);
    } else {
        const char *prefix = folderOf(newText("%.*s", (int)strlen(folder) - 1, folder));
        tools->libraryFolder = newText("%slib/cuda-primer/", prefix);
        tools->emulatorFolder = newText("%sinclude/cuda-primer/emulator", prefix);
    }
    tools->cudaHome = newText("%scuda", tools->libraryFolder);
    tools->rewriter = newText("%scuda-rewrite" PROGRAM_ENDING, tools->libraryFolder);
    if (!isFolder(tools->emulatorFolder))
        fail("the emulator is not in %s. Move the whole installation, or link to this program; a "
             "copy of it alone cannot work.",
             tools->emulatorFolder);
}

Toolchain findToolchain(const Options *options)
{
    Toolchain tools = {.linkFlags = splitAt(LINK_FLAGS " " SANITIZER_FLAGS, ' ')};
    findParts(&tools);
    tools.compiler = options->fromCMake ? options->compiler : chooseCompiler(options->compiler);
    tools.version = versionOf(tools.compiler);
    tools.isClang = strstr(tools.version, "clang");
    tools.isForArm =
        IS_ON_ARM || strstr(tools.version, "aarch64") || strstr(tools.version, "arm64");
    bool known = strcmp(tools.compiler, BUILT_WITH) == 0;
    if (known) addStrings(&tools.linkFlags, splitAt(LINKER_FLAG, ' '));
    if (known) tools.openMpIncludeFlags = splitAt(OPENMP_INCLUDE_FLAGS, '|');
    tools.openMpCompileFlags = splitAt(known ? OPENMP_COMPILE_FLAGS : "-fopenmp", '|');
    tools.openMpLinkFlags = splitAt(known ? OPENMP_LINK_FLAGS : "-fopenmp", '|');
    return tools;
}
