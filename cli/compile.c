#include "compile.h"

#include "commands.h"
#include "course.h"
#include "gpu.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Like nvcc, primer-nvcc cuts a value at any comma that is not written so.
static const char *withCommasKept(const char *value) { return replaced(value, ",", "\\,"); }

static Strings includeFoldersOf(const Compilation *job)
{
    Strings folders = {0};
    Lessons lessons = readLessons();
    addStrings(&folders, job->includeFolders);
    ADD(&folders, inCourse("common"), ownCourse() ? ownCourse() : rootFolder(),
        inRoot("emulator/compat"));
    for (int i = 0; i < lessons.count; i++) // for an exercise's #include "checks/..."
        addString(&folders, inCourse(newText("%s/exercises", nameOf(lessons.at[i].folder))));
    for (int i = 0; i < lessons.count && ownCourse(); i++) // which may have only a few of them
        addString(&folders, newText("%s/exercises", lessons.at[i].folder));
    return folders;
}

static Strings driverCommand(const Compilation *job)
{
    Strings command = {0}, folders = includeFoldersOf(job);
    addString(&command, toolPath("primer-nvcc"));
    for (int i = 0; i < folders.count; i++) ADD(&command, "-I", withCommasKept(folders.at[i]));
    return command;
}

static Compiled runCompiler(const Compilation *job, Strings command)
{
    const char *log = scratchPath("compiler.log");
    Ending ending = runProcess((Process){command, .folder = job->folder, .log = log,
                                         .limits = job->limits, .confinement = job->confinement});
    return (Compiled){ending, readFile(log).bytes};
}

Strings compilersParts(void)
{
    Strings parts = {0};
    ADD(&parts, toolPath("primer-nvcc"), toolPath(""), inRoot("common"), inRoot("emulator"));
    if (isInstalled()) addString(&parts, toolPath("../../include/cuda-primer"));
    return parts;
}

// Only writing tells, since a quota or a limit on a file's size may stand before the disk's end.
const char *whyNoRoom(void)
{
    enum { NEEDED_MIB = 16 };
    if (mostFileBytes() < NEEDED_MIB << 20)
        return newText(
            "files may have only %llu bytes here, and a build needs %d MiB. Raise ulimit -f.",
            mostFileBytes(), NEEDED_MIB);
    const char *path = scratchPath("room");
    Contents zeros = {calloc(NEEDED_MIB, 1 << 20), NEEDED_MIB << 20};
    const char *cause = zeros.bytes && tryToWrite(path, zeros) ? NULL : strerror(errno);
    remove(path);
    free(zeros.bytes);
    return cause ? newText(
                       "a build needs %d MiB in %s: %s. Make room, or set TMPDIR to another place.",
                       NEEDED_MIB, realPath(scratchPath("..")), cause)
                 : NULL;
}

Compiled readAsUtf8(Compilation job, const char *file)
{
    Strings command = {0};
    ADD(&command, toolPath("primer-nvcc"), "--print-utf8", asArgument(file));
    return runCompiler(&job, command);
}

static Compiled compileForEmulator(const Compilation *job, const char *output)
{
    static const char *const MODES[] = {[FOR_CHECKER] = "--check",
                                        [FOR_MAP] = "--map",
                                        [FOR_COUNTERS] = "--counters",
                                        [FOR_STEPS] = "--step"};
    Strings command = driverCommand(job);
    if (MODES[job->purpose]) addString(&command, MODES[job->purpose]);
    if (job->debug) addString(&command, "-G");
    if (job->precompiledFolder)
        ADD(&command, "--precompiled-in", job->precompiledFolder);
    else // a judged answer is new each time
        ADD(&command, "--objects-in", cachePath("objects"));
    if (*setting("openmp")) ADD(&command, "-Xcompiler", "-fopenmp");
    if (job->files.count > 1) addString(&command, "-rdc=true");
    if (!endsWith(job->files.at[0], ".cu") && !job->isPlainC) ADD(&command, "-x", "cu");
    for (int i = 0; i < job->defines.count; i++)
        ADD(&command, "-D", withCommasKept(job->defines.at[i]));
    for (int i = 0; i < job->files.count; i++) addString(&command, asArgument(job->files.at[i]));
    addStrings(&command, job->options);
    ADD(&command, "-o", output);
    return runCompiler(job, command);
}

// The program runs once, here, so machine code for this GPU is enough, and quicker to make.
static Strings architectureFlags(void)
{
    if (isPackage()) return splitAt(codeFor(gpu.architecture), ' ');
    Strings all = splitAt(setting("nvcc_flags"), ' '), flags = {0};
    const char *own =
        newText("-gencode=arch=compute_%d,code=sm_%d", gpu.architecture, gpu.architecture);
    bool ownSuffices = hasString(all, own) && !isSame(setting("gpus"), "chosen");
    for (int i = 0; i < all.count; i++)
        if (!ownSuffices || !startsWith(all.at[i], "-gencode=")) addString(&flags, all.at[i]);
    if (ownSuffices) addString(&flags, machineCodeFor(gpu.architecture));
    return flags;
}

static bool choosesArchitecture(Strings options)
{
    for (int i = 0; i < options.count; i++)
        if (isAmong(options.at[i], "-arch* -gencode* --gpu-architecture* --generate-code*"))
            return true;
    return false;
}

static Strings nvccCommand(const Compilation *job)
{
    const char *host = hostCompilerOfNvcc();
    const char *nvcc = findNvcc();
    if (!nvcc) fail("nvcc was not found. With --cpu, the emulator builds the file instead.");
    Strings command = {0};
    ADD(&command, nvcc, "-Wno-deprecated-gpu-targets", "--threads", "0");
    bool forVerdict = job->purpose == FOR_VERDICT, isChosen = choosesArchitecture(job->options);
    if (forVerdict) ADD(&command, isChosen ? "-fatbin" : "-cubin", "-Xptxas=-v", "-w");
    if (forVerdict && !isChosen) addString(&command, newText("-arch=sm_%da", REGISTERS_CAPABILITY));
    if (!forVerdict && !isChosen) addStrings(&command, architectureFlags());
    if (*host) ADD(&command, "-ccbin", host);
    if (isSame(setting("openmp"), "-fopenmp") && !strstr(host, "clang"))
        addString(&command, "-Xcompiler=-fopenmp");
    if (!job->forProfiler) addString(&command, "-DPRIMER_NO_NVTX"); // a large header
    addStrings(&command, splitAt(job->debug ? "-g -G" : "-O2 -lineinfo", ' '));
    if (job->files.count > 1 || job->isPartOfMore) addString(&command, "-rdc=true");
    return command;
}

static const char *writeDefines(Strings defines, const char *folder)
{
    Strings lines = {0};
    for (int i = 0; i < defines.count; i++) {
        const char *define = defines.at[i], *equals = strchr(define, '=');
        addString(&lines,
                  newText("#undef %.*s\n#define %.*s %s\n", (int)strcspn(define, "=("), define,
                          (int)strcspn(define, "="), define, equals ? equals + 1 : "1"));
    }
    const char *path = newText("%s/defines.h", folder);
    writeFile(path, joined(lines, ""));
    return path;
}

// nvcc hands its arguments to a shell, so it is shown only names that were made here.
typedef struct {
    const char *folder;
    Strings made, real;
} StandIns;

static const char *standInFor(StandIns *names, const char *real, const char *ending)
{
    static int count;
    const char *made = newText("%s/%d%s", names->folder, count++, ending);
    addString(&names->made, made);
    addString(&names->real, real);
    return made;
}

// nvcc lists every overload that does not fit, each with its text from NVIDIA's headers.
static const char *withoutNotes(const char *messages)
{
    Strings lines = splitAt(messages, '\n'), kept = {0};
    bool inNote = false;
    for (int i = 0; i < lines.count; i++) {
        inNote = strstr(lines.at[i], "): note #") || (inNote && *lines.at[i] == ' ');
        if (!inNote) addString(&kept, newText("%s\n", lines.at[i]));
    }
    return joined(kept, "");
}

static Compiled compileForGpu(const Compilation *job, const char *output)
{
    StandIns names = {.folder = job->scratch ? job->scratch : wholePath(scratchPath("nvcc/"))};
    Strings command = nvccCommand(job), folders = {0}, messages = {0}, links = {0};
    const char *made = newText("%s/output", names.folder);
    ADD(&command, "-include", writeDefines(job->defines, names.folder), "-o", made);
    for (int i = 0; i < job->files.count; i++)
        addString(&folders, newText("%s.", folderOf(job->files.at[i])));
    addStrings(&folders, includeFoldersOf(job));
    for (int i = 0; i < folders.count; i++) {
        const char *real = endsWith(folders.at[i], "/.") ? folderOf(folders.at[i]) : folders.at[i];
        const char *link = standInFor(&names, real, ".folder");
        makeLink(link, wholePath(folders.at[i]));
        ADD(&command, "-I", link);
    }
    for (int i = 0; i < job->files.count; i++) {
        const char *file = job->files.at[i], *ending = extensionOf(file);
        const char *copy =
            standInFor(&names, file, isAmong(ending, ".c .cc .cpp .cxx .o .a") ? ending : ".cu");
        addString(&command, copy);
        if (isAmong(ending, ".o .a")) {
            copyFile(copy, file);
            continue;
        }
        Strings copying = driverCommand(job);
        ADD(&copying, "--copy-utf8", asArgument(file), "-o", copy);
        Compiled copied = runCompiler(job, copying);
        if (copied.ending.status) return copied;
        addString(&messages, copied.messages);
        addStrings(&links, splitAt(readFile(newText("%s.links", copy)).bytes, ' '));
    }
    addStrings(&command, job->options);
    addString(&command, "-ldl");
    if (job->purpose == FOR_GPU) addStrings(&command, links);
    Compiled compiled = runCompiler(job, command);
    if (compiled.ending.status == 0 && isFile(made)) {
        copyFile(output, made);
        makeRunnable(output);
    }
    remove(made);
    const char *text = compiled.messages;
    for (int i = 0; i < names.made.count; i++)
        text = replaced(text, names.made.at[i], names.real.at[i]);
    addString(&messages, job->purpose == FOR_VERDICT ? withoutNotes(text) : text);
    return (Compiled){compiled.ending, joined(messages, "")};
}

Compiled compile(Compilation job, const char *output)
{
    bool byNvcc = job.purpose == FOR_GPU || job.purpose == FOR_VERDICT;
    return byNvcc ? compileForGpu(&job, output) : compileForEmulator(&job, output);
}

// On macOS, the lines for a debugger lie in a folder beside the program.
static void copyLines(const char *to, const char *from)
{
    const char *lines = newText("%s.dSYM/Contents/Resources/DWARF/%s", from, nameOf(from));
    const char *folder = newText("%s.dSYM/Contents/Resources/DWARF", to);
    if (isFile(lines) && makeFolder(folder)) copyFile(newText("%s/%s", folder, nameOf(to)), lines);
}

void installProgram(const char *to, const char *from)
{
    copyFile(to, from);
    if (isFile(to)) makeRunnable(to);
    copyLines(to, from);
}

const char *compileOrFail(Compilation job)
{
    build(job.purpose == FOR_GPU ? "primer_nvcc" : "primer_tools");
    const char *program = scratchPath("program");
    Compiled compiled = compile(job, program);
    fputs(compiled.messages, stderr);
    if (!compiled.ending.status) return program;
    const char *problem = whyNoRoom(); // then even the messages may be lost
    fail("%s did not compile%s%s", job.files.at[0], problem ? ": " : "", problem ? problem : "");
}
