// Starts the profiler, and hands each launch's counts to the report or to the records.
#include "profiler.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_CANNOT_WRITE = 2, EXIT_NO_SUCH_KERNEL = 2, EXIT_KERNEL_FAILED = 3 };

static FILE *records; // NULL if a report is wanted
static bool asCsv, anyStopped;
static Profile *profiles;
static uint64_t barriers; // of the running launch

static bool sameShape(dim3 a, dim3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

// The report adds up the launches that are alike.
static Profile *keptProfile(Profile wanted)
{
    Profile **kept = &profiles;
    while (*kept &&
           !((*kept)->code == wanted.code && sameShape((*kept)->grid, wanted.grid) &&
             sameShape((*kept)->block, wanted.block) && emuAreOfOneSize((*kept)->job, wanted.job)))
        kept = &(*kept)->next;
    if (!*kept) {
        *kept = emuNew(sizeof **kept);
        **kept = wanted;
    }
    return *kept;
}

static struct {
    const char *name; // of the only kernel to report; NULL for all
    bool wasLaunched;
    char others[1024];
} choice;

static bool isWanted(const EmuKernel *kernel)
{
    if (!choice.name || strcmp(choice.name, kernel->name) == 0) return choice.wasLaunched = true;
    char entry[128];
    size_t length = strlen(choice.others);
    snprintf(entry, sizeof entry, "\n  %s\n", kernel->name);
    if (!strstr(choice.others, entry))
        snprintf(choice.others + length, sizeof choice.others - length, "%s", entry + (length > 0));
    return false;
}

static void onCounted(const EmuKernel *kernel, cudaError_t outcome, Instruction *instructions)
{
    Footprint *footprints = emuTakeFootprints();
    emuNameArrays(kernel, instructions, footprints);
    Profile launch = {.kernel = kernel->name,
                      .job = emuJobOf(footprints),
                      .code = kernel->runBlocks,
                      .grid = kernel->grid,
                      .block = kernel->block};
    // How a stand-in for a library touches memory says nothing of the real one.
    bool isShown = isWanted(kernel) && !kernel->isLibrary;
    Profile *profile = records || !isShown ? &launch : keptProfile(launch);
    emuAddLaunch(profile, instructions);
    emuEstimateMeeting(false);
    Estimate estimate = emuTakeEstimate(kernel);
    for (Limit limit = 0; limit < LIMITS; limit++)
        profile->estimate.cycles[limit] += estimate.cycles[limit];
    profile->barriers += barriers;
    barriers = 0;
    *(profile->launches == 1 ? &profile->footprints : &launch.footprints) = footprints;
    if (records && isShown) emuWriteRecord(records, &launch, asCsv);
    free(launch.lines);
    emuFreeFootprints(launch.footprints);
    emuForgetRunner();
    if (!outcome) return;
    anyStopped = true;
    fprintf(stderr, "%s stopped early (%s), so its counts are too low.\n", kernel->name,
            cudaGetErrorString(outcome));
}

// The counters hear of these first, and have replayed the warps up to here.
static void onBlockBegins(int slot)
{
    (void)slot;
    emuEstimateMeeting(false);
    emuFootprintsBeginBlock();
}

static void onBarrierPassed(void)
{
    barriers++;
    emuEstimateMeeting(true);
}

static int onFinish(void)
{
    if (choice.name && !choice.wasLaunched) {
        fprintf(stderr, "--kernel '%s': the program launches %s%s", choice.name,
                *choice.others ? "only these:" : "no kernel\n", choice.others);
        return EXIT_NO_SUCH_KERNEL;
    }
    FILE *out = records ? records : stdout;
    if (!records) emuWriteReport(out, profiles, getenv(PRIMER_ENV_ALL_KERNELS) != NULL);
    if (fflush(out) != 0 || ferror(out)) {
        fprintf(stderr, "The counts could not be written in full.\n");
        return EXIT_CANNOT_WRITE;
    }
    const char *check = getenv(PRIMER_ENV_CHECK_COMMAND);
    if (emuFaultCount || anyStopped)
        fprintf(stderr, "This program has a fault. Find it first, with %s.\n",
                check ? check : "primer check");
    return anyStopped ? EXIT_KERNEL_FAILED : 0;
}

// What is near no buffer may be one of the kernel's own constants.
static void onMissed(const EmuBuffer *buffer, const Access *access)
{
    (void)access;
    emuFaultCount += buffer != NULL;
}

static void onDiagnosed(const EmuDiagnostic *diagnostic)
{
    emuFaultCount += strcmp(diagnostic->kind, "warning") != 0;
}

void emuStartCounters(bool isAskedFor)
{
    static Observer profiler = {.runtime = {.needs = {.wideGuards = true},
                                            .copied = emuNoteCopy,
                                            .kernelBegins = emuBeginEstimate,
                                            .blockBegins = onBlockBegins,
                                            .barrierPassed = onBarrierPassed,
                                            .diagnosed = onDiagnosed},
                                .missed = onMissed,
                                .finish = onFinish};
    (void)isAskedFor;
    const char *path = getenv(PRIMER_ENV_RECORDS), *format = getenv(PRIMER_ENV_RECORDS_FORMAT);
    if (path && path[0]) {
        records = fopen(path, "a");
        if (!records) emuFatal("cannot write '%s': %s", path, strerror(errno));
    }
    asCsv = format && strcmp(format, "csv") == 0;
    choice.name = getenv(PRIMER_ENV_KERNEL);
    emuSeesBranches = true;
    emuOnLaunchCounted = onCounted;
    emuOnRequestMade = emuEstimateRequest;
    emuStartCounting();
    emuProfilersIndex = emuAddObserver(&profiler);
}
