// Takes a launch, checks it against a GPU's limits, and later runs its threads one after another.
#include "runtime.h"

#include <stdio.h>
#include <string.h>

uint3 threadIdx, blockIdx;
dim3 blockDim, gridDim;
_Thread_local const EmuKernel *emuRunningKernel;

enum { MOST_ARGUMENT_BYTES = 32764, DEEPEST_NESTING = 8 };

typedef struct {
    dim3 grid, block;
    size_t sharedBytes;
    cudaStream_t stream;
    EmuTrace launchedAt;
} Configuration;

// A stack, because working out a kernel's arguments may launch another.
static _Thread_local Configuration configurations[DEEPEST_NESTING];
static _Thread_local int configurationCount, argumentCount;
static _Thread_local EmuArgument arguments[EMU_NAMED_ARGUMENTS];

int emuConfigure(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream)
{
    if (configurationCount == DEEPEST_NESTING)
        emuFatal("<<< >>> was used on a function that is not __global__");
    EmuTrace here = emuObserver ? emuObserver->trace() : (EmuTrace){.depth = 0};
    configurations[configurationCount++] = (Configuration){grid, block, sharedBytes, stream, here};
    return 0;
}

void *emuClosureSpace(size_t bytes)
{
    static _Thread_local char space[MOST_ARGUMENT_BYTES + 64];
    if (bytes > MOST_ARGUMENT_BYTES)
        emuFatal("a kernel's arguments may take %d bytes at most", MOST_ARGUMENT_BYTES);
    return space + (-(uintptr_t)space & 63);
}

void *emuPointerArgument(const volatile void *pointer, size_t elementBytes, const char *name)
{
    if (argumentCount < EMU_NAMED_ARGUMENTS)
        arguments[argumentCount++] = (EmuArgument){pointer, elementBytes, name};
    emuEnter();
    bool reachable = !pointer || emuObserver || emuBufferNear(pointer);
    emuLeave(cudaSuccess);
    // A GPU cannot reach ordinary host memory. Nor can a CPU, with these high bits set.
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (void *)((uintptr_t)pointer | (reachable ? 0 : (uintptr_t)0xDEADull << 48));
}

static bool withinLimits(const char *name, Configuration launch)
{
    dim3 grid = launch.grid, block = launch.block;
    double threads = (double)block.x * block.y * block.z;
    char problem[96];
    const char *fix = "Use a smaller block and more of them.";
    if (threads < 1 || threads > EMU_BLOCK_THREADS) {
        snprintf(problem, sizeof problem, "a block holds 1 to %d threads, not %.0f",
                 EMU_BLOCK_THREADS, threads);
        fix = "The order is <<<blocks, threads in a block>>>. For more threads, use more blocks.";
    } else if (block.z > EMU_BLOCK_Z) {
        snprintf(problem, sizeof problem, "block.z stops at %d", EMU_BLOCK_Z);
    } else if (!grid.x || !grid.y || !grid.z) {
        snprintf(problem, sizeof problem, "the grid has no blocks");
        fix = "Round up: (n + block - 1) / block.";
    } else if (grid.x > INT32_MAX || grid.y > EMU_GRID_YZ || grid.z > EMU_GRID_YZ) {
        snprintf(problem, sizeof problem, "grid.x stops at %d, grid.y and grid.z at %d", INT32_MAX,
                 EMU_GRID_YZ);
        fix = "Put the long side in x, or give each thread several elements.";
    } else if (launch.sharedBytes > EMU_SHARED_BYTES) {
        snprintf(problem, sizeof problem, "shared memory stops at %d bytes", EMU_SHARED_BYTES);
        fix = "The third value in <<< >>> is bytes of shared memory; the stream is the fourth.";
    } else {
        return true;
    }
    char what[320];
    snprintf(what, sizeof what,
             "%.100s with grid (%u, %u, %u) and block (%u, %u, %u) never runs: %s", name, grid.x,
             grid.y, grid.z, block.x, block.y, block.z, problem);
    if (emuObserver) emuObserver->refused(&launch.launchedAt, what, fix);
    return false;
}

// Runs the grid from the current blockIdx and threadIdx on.
static void runRestOfGrid(void *context)
{
    const EmuKernel *kernel = context;
    uint3 first = threadIdx;
    for (; blockIdx.z < gridDim.z; blockIdx.z++, blockIdx.y = 0)
        for (; blockIdx.y < gridDim.y; blockIdx.y++, blockIdx.x = 0)
            for (; blockIdx.x < gridDim.x; blockIdx.x++, first = (uint3){0, 0, 0})
                kernel->runBlock(kernel->closure, first);
}

static void setAllAccessible(bool accessible)
{
    for (size_t i = 0; emuBufferAt(i); i++) emuSetAccessible(emuBufferAt(i), accessible);
}

static void runKernel(EmuWork *work)
{
    EmuKernel *kernel = (EmuKernel *)work;
    for (int i = kernel->argumentCount - 1; i >= 0; i--) {
        EmuBuffer *buffer = emuBufferNear(kernel->arguments[i].pointer);
        if (!buffer || buffer->image) continue;
        buffer->name = kernel->arguments[i].name;
        buffer->elementBytes = kernel->arguments[i].elementBytes;
    }
    gridDim = kernel->grid;
    blockDim = kernel->block;
    blockIdx = threadIdx = (uint3){0, 0, 0};
    setAllAccessible(true);
    if (emuObserver) emuObserver->kernelBegins(kernel, __builtin_frame_address(0));
    emuRunningKernel = kernel;
    // A crash ends the kernel. The checker goes on to the next thread, to count them all.
    while (!emuTryWork(runRestOfGrid, kernel) && emuObserver &&
           emuStuckError == cudaErrorIllegalAddress)
        threadIdx.x++;
    emuRunningKernel = NULL;
    if (emuObserver) emuObserver->kernelEnded(kernel);
    setAllAccessible(false);
}

static cudaError_t submit(const char *name, Configuration launch, EmuBlockRunner *runBlock,
                          const void *closure, size_t bytes)
{
    if (!withinLimits(name, launch)) return cudaErrorInvalidValue;
    EmuKernel *kernel = emuNew(sizeof *kernel + bytes);
    *kernel = (EmuKernel){.work.run = runKernel,
                          .name = name,
                          .grid = launch.grid,
                          .block = launch.block,
                          .runBlock = runBlock,
                          .argumentCount = argumentCount,
                          .launchedAt = launch.launchedAt,
                          .closureBytes = bytes};
    memcpy(kernel->arguments, arguments, sizeof arguments);
    memcpy(kernel->closure, closure, bytes);
    if (emuObserver) emuObserver->launched(kernel);
    emuEnqueue(&kernel->work, launch.stream);
    return cudaSuccess;
}

void emuLaunch(const char *name, EmuBlockRunner *runBlock, const void *closure, size_t bytes)
{
    if (configurationCount == 0)
        emuFatal("%s is a kernel, but was called without <<<grid, block>>>", name);
    Configuration launch = configurations[--configurationCount];
    EMU_CALL(submit(name, launch, runBlock, closure, bytes));
    argumentCount = 0;
}
