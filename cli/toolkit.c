#include "toolkit.h"

#include "../common/helpers/toolkits.h"
#include "commands.h"

#include <stdlib.h>
#include <string.h>

#define EXTRA "cuda-primer[nvcc] brings NVIDIA's CUDA 13 (see docs/setting-up.md)"

static const char *variable(const char *name) { return getenv(name) ? getenv(name) : ""; }

// A name alone is looked for on PATH.
static const char *programCalled(const char *name)
{
    return strchr(name, '/') ? (isProgram(name) ? wholePath(name) : NULL) : findProgram(name);
}

const char *findNvcc(void)
{
    if (isPackage() && *variable("CUDACXX")) return programCalled(variable("CUDACXX"));
    const char *ofExtra = isPackage() ? realPath(besidePackage("nvidia/cu13/bin/nvcc")) : NULL;
    if (ofExtra) return ofExtra;
    return isProgram(setting("nvcc")) ? setting("nvcc") : findCudaTool("nvcc");
}

const char *hostCompilerOfNvcc(void)
{
    return isPackage() ? variable("CUDAHOSTCXX") : setting("nvcc_host");
}

static const char *answerTo(const char *option)
{
    Strings command = {0};
    ADD(&command, findNvcc(), option);
    runProgram(command, scratchPath("nvcc.txt"));
    return readFile(scratchPath("nvcc.txt")).bytes;
}

// As CUDA writes it, 12080 for 12.8. One that does not say is taken to be recent.
static int toolkitVersion(void)
{
    static const char KEY[] = "release ";
    char *at = strstr(answerTo("--version"), KEY);
    if (!at) return 13000;
    int major = (int)strtol(at + strlen(KEY), &at, 10);
    return 1000 * major + (*at == '.' ? 10 * (int)strtol(at + 1, NULL, 10) : 0);
}

const char *machineCodeFor(int capability)
{
    enum { HOPPER = 90 }; // whose wgmma needs the letter
    const char *name = newText("%d%s", capability, capability == HOPPER ? "a" : "");
    return newText("-gencode=arch=compute_%s,code=sm_%s", name, name);
}

// A GPU that is newer than nvcc gets PTX, which its driver compiles.
const char *codeFor(int capability)
{
    if (!capability) return "-arch=all-major";
    Strings known = splitAt(answerTo("--list-gpu-code"), '\n');
    int best = 0;
    for (int i = 0; i < known.count; i++) {
        int each = startsWith(known.at[i], "sm_") ? numberIn(known.at[i] + strlen("sm_"), 3) : 0;
        if (each <= capability && each > best) best = each;
    }
    if (best && best < capability)
        return newText("-gencode=arch=compute_%d,code=compute_%d", best, best);
    return machineCodeFor(capability);
}

const char *whyToolkitCannotServe(int capability)
{
    if (!findNvcc() && *variable("CUDACXX"))
        return newText("CUDACXX is '%s', which is no program.", variable("CUDACXX"));
    if (!findNvcc()) return "nvcc was not found. The extra " EXTRA ".";
    int version = toolkitVersion();
    const char *which =
        newText("%s is CUDA %d.%d", findNvcc(), version / 1000, version % 1000 / 10);
    if (capability && capability < primerOldestCapability(PRIMER_OLDEST_TOOLKIT))
        return newText("this GPU has compute capability %d.%d, and the course needs 5.0 or more.",
                       capability / 10, capability % 10);
    if (capability && capability < primerOldestCapability(version))
        return newText(
            "%s, which has dropped this GPU's compute capability, %d.%d. Install CUDA %s, "
            "from NVIDIA or conda-forge. %s",
            which, capability / 10, capability % 10, primerLastToolkitFor(capability),
            PRIMER_OTHER_TOOLKIT);
    if (version < PRIMER_OLDEST_TOOLKIT)
        return newText("%s, and the course needs CUDA 12 or 13. The extra " EXTRA ". %s", which,
                       PRIMER_OTHER_TOOLKIT);
    return NULL;
}

const char *whyProbeDidNotBuild(const char *messages)
{
    Strings lines = splitAt(messages, '\n');
    for (int i = 0; i < lines.count; i++)
        if (strstr(lines.at[i], "error") || strstr(lines.at[i], "fatal"))
            return newText(
                "%s cannot build a small program:\n  %s\nIf it refuses your C++ compiler, "
                "install one that it takes, and name that, as in CUDAHOSTCXX=g++-12. %s",
                findNvcc(), lines.at[i], PRIMER_OTHER_TOOLKIT);
    return messages;
}
