// Lists each kernel with each size of block, in the file that PRIMER_LAUNCHES names. primer then
// asks nvcc how many registers they need. A line has the threads, the bytes of shared memory, the
// kernel's name, its symbol and the launch's FILE:LINE, with tabs between them.
#include "../../instrument/observer.h"
#include "../../instrument/system.h"

#include <stdio.h>
#include <stdlib.h>

// Even at 255 registers each, so many threads fit; and it takes a while to find a line.
enum { THREADS_THAT_ALWAYS_FIT = 256, MOST_LAUNCHES = 256 };

typedef struct {
    EmuBlockRunner *code;
    const char *name, *symbol;
    unsigned threads, sharedBytes;
    EmuBacktrace at;
} Launch;

static Launch launches[MOST_LAUNCHES];
static int launchCount;

static void onKernelBegins(const EmuKernel *kernel)
{
    unsigned threads = (unsigned)volumeOf(kernel->block);
    for (int i = 0; i < launchCount; i++)
        if (launches[i].code == kernel->runBlocks && launches[i].threads == threads) return;
    if (launchCount < MOST_LAUNCHES)
        launches[launchCount++] =
            (Launch){kernel->runBlocks,
                     kernel->name,
                     kernel->symbol,
                     threads,
                     (unsigned)(kernel->staticSharedBytes + kernel->dynamicSharedBytes),
                     kernel->launchedAt};
}

static int onFinish(void)
{
    static char line[4096];
    int file = createFile(getenv("PRIMER_LAUNCHES"));
    if (file < 0) return 0;
    for (const Launch *each = launches; each < launches + launchCount; each++) {
        snprintf(line, sizeof line, "%u\t%u\t%.200s\t_%.2000s\t%s\n", each->threads,
                 each->sharedBytes, each->name, each->symbol,
                 each->threads > THREADS_THAT_ALWAYS_FIT ? locationOf(&each->at).text : ":0");
        writeToFile(file, line);
    }
    closeFile(file);
    return 0;
}

void emuStartLaunches(bool isAskedFor)
{
    static Observer list = {.runtime = {.kernelBegins = onKernelBegins}, .finish = onFinish};
    (void)isAskedFor;
    if (getenv("PRIMER_LAUNCHES")) addObserver(&list);
}
