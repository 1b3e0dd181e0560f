// The last lines of compileTargets, and its record.
#pragma once

#include "../../common/lab.h"

static inline void reportTarget(const Options *options, const cudaFuncAttributes *kernel, int gpu,
                                bool verified)
{
    say("The kernel that ran:       compute_%d, as machine code for sm_%d: %s\n",
        kernel->ptxVersion, kernel->binaryVersion, verdictText(verified));
    if (kernel->ptxVersion < kernel->binaryVersion)
        say("The two differ: unless nvcc was asked for that pair, the driver compiled the PTX.\n");
    Record record = launchRecord(options, "reportArchitecture", dim3(1), dim3(1), verified);
    recordCount(&record, "virtual_architecture", kernel->ptxVersion);
    recordCount(&record, "real_architecture", kernel->binaryVersion);
    recordCount(&record, "device_architecture", gpu);
    recordPrint(&record);
}
