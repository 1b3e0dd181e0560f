#include "gpu.h"

#include "commands.h"
#include "compile.h"
#include "programs.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

Gpu gpu;

static void runProbe(bool afresh)
{
    Strings command = {0}, problem = {0};
    gpu = (Gpu){.status = EXIT_CUDA_ERROR};
    const char *probe = readyProbe(afresh, &gpu.problem);
    if (!probe) return;
    addString(&command, probe);
    const char *log = scratchPath("probe.log");
    gpu = (Gpu){.status = runProgram(command, log)};
    Strings lines = readLines(log);
    for (int i = 0; i < lines.count; i++) {
        char *rest;
        if (isdigit((unsigned char)*lines.at[i])) {
            gpu.architecture = (int)strtol(lines.at[i], &rest, 10);
            gpu.name = rest + strspn(rest, " ");
        } else if (!strstr(lines.at[i], " --cpu ")) { // primer gives that advice in its own words
            addString(&problem, lines.at[i]);
        }
    }
    gpu.problem = joined(problem, "\n");
}

static bool buildSuitsGpu(void)
{
    return !gpu.architecture || isSame(setting("gpus"), "chosen") ||
           hasString(splitAt(setting("gpus"), ';'), newText("%d", gpu.architecture));
}

// To build the probe takes seconds, so first it looks for a sign of NVIDIA's driver.
static bool probeFromPackage(void)
{
    gpu = (Gpu){.status = EXIT_NO_GPU};
    if (!findProgram("nvidia-smi") && !exists("/dev/nvidiactl"))
        gpu.problem = "this machine has no NVIDIA driver.";
    else if (!findNvcc())
        gpu.problem = "nvcc was not found. Install the CUDA Toolkit, and put its bin/ on PATH.";
    if (gpu.problem) return false;
    runProbe(false);
    if (gpu.status && gpu.architecture) runProbe(true); // it may have been built for another GPU
    return gpu.status == 0;
}

bool probeGpu(bool insists)
{
    if (isPackage()) return probeFromPackage();
    if (insists && !hasBackend("gpu") && mayBuild()) configureAgain();
    gpu = (Gpu){.status = EXIT_NO_GPU, .problem = setting("gpu_problem")};
    if (!hasBackend("gpu")) return false;
    runProbe(false);
    if (mayBuild() && !buildSuitsGpu()) {
        note("The build folder was not made for this GPU (sm_%d); configuring it again.",
             gpu.architecture);
        configureAgain();
        runProbe(false);
    }
    return gpu.status == 0;
}

const char *chooseBackend(const char *asked)
{
    bool wantsGpu = asked && isSame(asked, "gpu");
    if ((wantsGpu || !asked) && probeGpu(wantsGpu)) return "gpu";
    if (wantsGpu) {
        note("%s", gpu.problem);
        failWithStatus(gpu.status == EXIT_NO_GPU ? EXIT_NO_GPU : EXIT_CUDA_ERROR,
                       "the GPU cannot be used. With --cpu, the emulator runs instead.");
    }
    if (!asked) note("Using the CPU emulator: %s", gpu.problem);
    if (!hasBackend("cpu"))
        failWithStatus(EXIT_NO_GPU,
                       "this build has no emulator. To add it: cmake -B build -DPRIMER_CPU=ON");
    return "cpu";
}

int lockGpu(void) { return lockPath(isPackage() ? ownPath() : toolPath("gpu/gpuProbe")); }
