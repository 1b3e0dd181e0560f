// primer profile: the emulator's counters, or NVIDIA's profilers.
#include "buildOptions.h"
#include "commands.h"
#include "course.h"
#include "gpu.h"
#include "nsight.h"
#include "programs.h"
#include "registers.h"
#include "run.h"

#include <stdio.h>
#include <stdlib.h>

static Compilation jobFor(Compilation job, Purpose purpose)
{
    job.purpose = purpose;
    job.forProfiler = true;
    return job;
}

static Strings commandFor(const char *program, Strings words)
{
    Strings command = {0};
    addStrings(&command, words);
    command.at[0] = program;
    return command;
}

static int countOnEmulator(Compilation job, Strings words, const char *format)
{
    const char *file = job.files.at[0];
    if (!endsWith(file, ".cu")) fail("%s is plain C, and has no kernel to count", nameOf(file));
    Strings command = commandFor(compileOrFail(jobFor(job, FOR_COUNTERS)), words);
    note("Counting on the CPU emulator: any time that the program prints is the CPU's.");
    const char *records = scratchPath("records");
    writeFile(records, "");
    setVariable(PRIMER_ENV_RECORDS, format ? records : "");
    setVariable(PRIMER_ENV_RECORDS_FORMAT, format ? format : "");
    askForLaunches();
    Ending ending = runProcess((Process){command, .outputToStderr = format, .graceSeconds = 2});
    explainCrash(ending);
    fputs(readFile(records).bytes, stdout);
    if (!format && !ending.status) printRegisters(jobFor(job, FOR_EMULATOR));
    return ending.status;
}

static int profileOnGpu(Profiling profiling, Compilation job, bool isOwn, Strings words)
{
    const char *name = words.at[0];
    profiling.profiler = findProfiler(profiling.counts);
    if (!probeGpu(true))
        failWithStatus(EXIT_NO_GPU,
                       "NVIDIA's profilers need a GPU: %s With --cpu, the emulator counts instead.",
                       gpu.problem);
    const char *program = isOwn ? compileOrFail(jobFor(job, FOR_GPU)) : readyProgram(name, "gpu");
    return runProfiler(&profiling, commandFor(program, words));
}

static const char *reportToKeep(const char *name, bool counts, Strings inputs)
{
    if (!isWritable(newText("%s.", folderOf(name))))
        fail("--keep '%s': expected a name in a folder that can be written", name);
    const char *path = newText("%s.%s-rep", name, counts ? "ncu" : "nsys");
    protectInputs("--keep", path, inputs);
    if (isLink(path) || isFolder(path))
        fail("--keep: '%s' is a link or a folder. Choose another name.", path);
    return path;
}

int profileCommand(Arguments arguments)
{
    Profiling profiling = {0};
    Compilation job = {0};
    const char *backend = NULL, *keep = NULL, *value;
    while (nextOption(&arguments)) {
        answerHelpOrVersion(&arguments);
        if (isSwitch(&arguments, "--counters") ||
            isChoice(&arguments, "--json --csv", &profiling.format) ||
            takesValue(&arguments, "--kernel", &profiling.kernel))
            profiling.counts = true;
        else if (isSwitch(&arguments, "--all"))
            setVariable(PRIMER_ENV_ALL_KERNELS, "1");
        else if (takesValue(&arguments, "--keep", &value))
            keep = value;
        else if (!readBuildOption(&job, &arguments) &&
                 !isChoice(&arguments, "--cpu --gpu", &backend))
            fail("unknown switch '%s'; see --help", lastWord(&arguments));
    }
    Strings words = remainingWords(&arguments);
    if (words.count == 0) fail("name a program or a .cu file; see --help");
    if (keep && backend && isSame(backend, "cpu"))
        fail("--keep saves a report of NVIDIA's tools, so it does not go with --cpu");
    if (keep) profiling.keep = reportToKeep(keep, profiling.counts, words);

    const char *file = endsWith(words.at[0], ".cu") ? words.at[0] : sourceOfProgram(words.at[0]);
    if (!isFile(file)) fail("there is no file '%s'", file);
    bool isOwn = endsWith(words.at[0], ".cu") || ownCourse() || hasBuildOptions(&job);
    setMainFile(&job, file, (Strings){words.at + 1, words.count - 1});
    bool onGpu =
        keep || (backend && isSame(backend, "gpu")) || isSame(chooseBackend(backend), "gpu");
    setVariable(PRIMER_ENV_RUN_ONCE, "1");
    setVariable(PRIMER_ENV_KERNEL, profiling.kernel);
    return onGpu ? profileOnGpu(profiling, job, isOwn, words)
                 : countOnEmulator(job, words, profiling.format);
}
