// What each GPU says about itself, grouped by what the figure decides.
//
// Try:    deviceQuery --json
// Notice: the limits on a launch are the same on every GPU. The number of SMs is what differs.
#include "../common/common.h"
#include "support/facts.h"

// A test of two of the answers: the largest block must launch, and count this many warps.
__global__ void countWarps(int *warps)
{
    if (threadIdx.x % warpSize == 0) atomicAdd(warps, 1);
}

static bool tryLargestBlock(const cudaDeviceProp *p)
{
    int warps = 0, *d_warps;
    CHECK(cudaMalloc(&d_warps, sizeof warps));
    CHECK(cudaMemset(d_warps, 0, sizeof warps));
    countWarps<<<1, p->maxThreadsPerBlock>>>(d_warps);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&warps, d_warps, sizeof warps, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_warps));
    return warps == p->maxThreadsPerBlock / p->warpSize;
}

static bool describeDevice(int device, int deviceCount)
{
    cudaDeviceProp p;
    int driver, runtime, peers = 0;
    size_t freeBytes, totalBytes;
    CHECK(cudaGetDeviceProperties(&p, device));
    CHECK(cudaDriverGetVersion(&driver));
    CHECK(cudaRuntimeGetVersion(&runtime));
    CHECK(cudaMemGetInfo(&freeBytes, &totalBytes));
    for (int other = 0, can = 0; other < deviceCount; other++, peers += can, can = 0)
        if (other != device) CHECK(cudaDeviceCanAccessPeer(&can, device, other));
    // CUDA 13 took the clocks out of cudaDeviceProp. cudaDeviceGetAttribute has them, in kHz.
    double clock = deviceAttribute(cudaDevAttrClockRate, device) / 1e3;
    double memoryClock = deviceAttribute(cudaDevAttrMemoryClockRate, device) / 1e3;
    int lanes = lanesPerSm(10 * p.major + p.minor), sms = p.multiProcessorCount;
    const char *modes[] = {"default", "exclusive thread", "prohibited", "exclusive process"};

    bool verified = tryLargestBlock(&p);
    Record record = recordBegin(verified), *r = &record;
    say("Device %d of %d: %s%s\n", device, deviceCount, p.name,
        ON_EMULATOR ? " (nominal figures)" : "");
    recordCount(r, "device_index", device);
    say("Which one it is, and what to compile for\n");
    textFact(r, "compute_capability", "Compute capability",
             shortText("%d.%d", p.major, p.minor).text);
    textFact(r, "driver_version", "CUDA version of the driver", cudaVersionText(driver).text);
    textFact(r, "runtime_version", "CUDA version of the runtime", cudaVersionText(runtime).text);
    textFact(r, "pci_bus_id", "PCI bus id", pciText(&p).text);
    textFact(r, "uuid", "UUID", uuidText(&p).text);
    say("What a launch may ask for\n");
    countFact(r, "max_block_threads", "Threads in a block", p.maxThreadsPerBlock);
    shapeFact(r, "max_block", "Block", p.maxThreadsDim, 3);
    shapeFact(r, "max_grid", "Grid", p.maxGridSize, 3);
    bytesFact(r, "block_shared_bytes", "Shared memory for a block", p.sharedMemPerBlock);
    countFact(r, "block_registers", "Registers for a block", p.regsPerBlock);
    flagFact(r, "watchdog", "Long kernels are stopped",
             deviceAttribute(cudaDevAttrKernelExecTimeout, device));
    say("How much runs at once\n");
    countFact(r, "sms", "SMs (multiprocessors)", sms);
    countFact(r, "warp_size", "Threads in a warp", p.warpSize);
    countFact(r, "sm_threads", "Threads on an SM", p.maxThreadsPerMultiProcessor);
    countFact(r, "sm_blocks", "Blocks on an SM", p.maxBlocksPerMultiProcessor);
    bytesFact(r, "sm_shared_bytes", "Shared memory on an SM", p.sharedMemPerMultiprocessor);
    say("How fast it can be\n");
    figureFact(r, "sm_lanes", "FP32 lanes (CUDA cores) in an SM", lanes);
    figureFact(r, "lanes", "FP32 lanes in all", lanes * sms);
    figureFact(r, "clock_mhz", "Clock, MHz", clock);
    figureFact(r, "peak_gflops", "Peak FP32, GFLOP/s", peakGflops(sms, lanes, clock));
    figureFact(r, "memory_clock_mhz", "Memory clock, MHz", memoryClock);
    figureFact(r, "bus_bits", "Memory bus, bits", p.memoryBusWidth);
    figureFact(r, "peak_gbps", "Peak bandwidth, GB/s", peakGbps(p.memoryBusWidth, memoryClock));
    say("What fits\n");
    bytesFact(r, "total_bytes", "Global memory", p.totalGlobalMem);
    bytesFact(r, "free_bytes", "Free now", freeBytes);
    bytesFact(r, "l2_bytes", "L2 cache", p.l2CacheSize);
    bytesFact(r, "constant_bytes", "Constant memory", p.totalConstMem);
    flagFact(r, "ecc", "Error correction (ECC)", p.ECCEnabled);
    say("How data get there\n");
    countFact(r, "copy_engines", "Copy engines beside the kernels", p.asyncEngineCount);
    flagFact(r, "integrated", "Shares the host's memory", p.integrated);
    flagFact(r, "maps_host_memory", "Can map pinned host memory", p.canMapHostMemory);
    flagFact(r, "unified_addressing", "Unified addressing", p.unifiedAddressing);
    flagFact(r, "managed_memory", "Managed memory", p.managedMemory);
    countFact(r, "peers", "Other GPUs that it can reach", peers);
    countFact(r, "max_pitch", "Longest row of a 2D copy, bytes", p.memPitch);
    say("Who else may use it\n");
    textFact(r, "compute_mode", "Compute mode",
             modes[deviceAttribute(cudaDevAttrComputeMode, device) % 4]);
    flagFact(r, "preemption", "Kernels can be preempted", p.computePreemptionSupported);
    flagFact(r, "tcc_driver", "Windows TCC driver", p.tccDriver);
    say("For later chapters\n");
    flagFact(r, "cooperative_launch", "Cooperative launch", p.cooperativeLaunch);
    shapeFact(r, "max_texture_1d", "1D texture", &p.maxTexture1D, 1);
    shapeFact(r, "max_texture_2d", "2D texture", p.maxTexture2D, 2);
    shapeFact(r, "max_texture_3d", "3D texture", p.maxTexture3D, 3);
    shapeFact(r, "max_texture_1d_layered", "1D texture x layers", p.maxTexture1DLayered, 2);
    shapeFact(r, "max_texture_2d_layered", "2D texture x layers", p.maxTexture2DLayered, 3);
    bytesFact(r, "texture_alignment", "Texture alignment", p.textureAlignment);
    bytesFact(r, "surface_alignment", "Surface alignment", p.surfaceAlignment);
    say("A launch of the largest block: %s\n", verdictText(verified));
    recordPrint(r);
    return verified;
}

static const Usage usage = {"deviceQuery",   "Describes every GPU, or the one that --device names.",
                            "--device auto", "--device 0 --json",
                            BLOCKS_1D,       NO_EXTRAS};

int main(int argc, char **argv)
{
    Options options = parseOptions(argc, argv, &usage);
    int count = countDevices();
    bool verified = true;
    do {
        chooseDevice(&options);
        verified &= describeDevice(options.device, count);
    } while (!options.deviceGiven && ++options.device < count);
    return exitStatus(verified);
}
