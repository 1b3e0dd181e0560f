// Choosing among several GPUs, and why their numbers change.
//
// Try:    CUDA_DEVICE_ORDER=PCI_BUS_ID selectDevice --by bandwidth
// Notice: an index belongs to this process. The PCI id belongs to the card, as in nvidia-smi.
#include "../common/common.h"
#include "support/facts.h"

__global__ void square(int *values) { values[threadIdx.x] = threadIdx.x * threadIdx.x; }

static double smCount(int device)
{
    return deviceAttribute(cudaDevAttrMultiProcessorCount, device);
}

// 1 for the best. Of equals, the lower index wins.
static int rankOf(int device, int count, double (*score)(int device))
{
    int rank = 1;
    for (int other = 0; other < count; other++)
        rank += score(other) > score(device) || (score(other) == score(device) && other < device);
    return rank;
}

static void explainNumbering(void)
{
    const char *visible = getenv("CUDA_VISIBLE_DEVICES"), *order = getenv("CUDA_DEVICE_ORDER");
    if (ON_EMULATOR) say("The emulator ignores the next two variables. On GPUs:\n");
    if (visible)
        say("CUDA_VISIBLE_DEVICES=%s: only these are seen, renumbered from 0.\n", visible);
    else
        say("CUDA_VISIBLE_DEVICES is unset: all are seen. With 2,3 those become 0 and 1.\n");
    if (order && strcmp(order, "PCI_BUS_ID") == 0)
        say("CUDA_DEVICE_ORDER=PCI_BUS_ID: the order is nvidia-smi's.\n");
    else
        say("CUDA_DEVICE_ORDER is not PCI_BUS_ID: fastest first, unlike nvidia-smi's order.\n");
}

static const OptionSpec extras[] = {{"--by", "WHAT", "choose by sms or by bandwidth [sms]"}, {}};
static const Usage usage = {
    "selectDevice",  "Ranks the GPUs, picks one, and runs a kernel on it.",
    "--device auto", "--by bandwidth",
    BLOCKS_1D,       extras,
};

int main(int argc, char **argv)
{
    Options options = parseOptions(argc, argv, &usage);
    const char *by = extraOption(&options, "--by") ? extraOption(&options, "--by") : "sms";
    bool bySms = strcmp(by, "sms") == 0;
    if (!bySms && strcmp(by, "bandwidth") != 0)
        failWith(EXIT_BAD_OPTION, "--by '%s': expected sms or bandwidth", by);

    // 1. Textbooks rank by SMs. For this chapter's kernels, bandwidth is what counts.
    int count = countDevices();
    cudaDeviceProp p;
    say("index  PCI bus id         SMs rank    GB/s rank  name\n");
    for (int device = 0; device < count; device++) {
        CHECK(cudaGetDeviceProperties(&p, device));
        int smRank = rankOf(device, count, smCount),
            bandwidthRank = rankOf(device, count, devicePeakGbps);
        say("%5d  %s %5d %4d %7s %4d  %s\n", device, pciText(&p).text, p.multiProcessorCount,
            smRank, figureText(devicePeakGbps(device), 0, "").text, bandwidthRank, p.name);
        if (!options.deviceGiven && (bySms ? smRank : bandwidthRank) == 1) options.device = device;
    }
    explainNumbering();

    // 2. chooseDevice calls cudaSetDevice. All later allocations and launches go to that GPU.
    chooseDevice(&options);
    CHECK(cudaGetDeviceProperties(&p, options.device));
    int hostRef[32], gpuRef[32], *d_values, current;
    CHECK(cudaMalloc(&d_values, sizeof gpuRef));
    CHECK(cudaMemset(d_values, 0xFF, sizeof gpuRef));
    square<<<1, 32>>>(d_values);
    CHECK(cudaGetLastError());

    // 3. Copy back and compare.
    CHECK(cudaMemcpy(gpuRef, d_values, sizeof gpuRef, cudaMemcpyDeviceToHost));
    CHECK(cudaGetDevice(&current));
    for (int i = 0; i < 32; i++) hostRef[i] = i * i;
    bool verified = checkResultInt(hostRef, gpuRef, 32) && current == options.device;
    say("Ran on device %d, chosen by %s: %s\n", current, options.deviceGiven ? "you" : by,
        verdictText(verified));
    Record record = launchRecord(&options, "square", dim3(1), dim3(32), verified);
    recordCount(&record, "device_index", current);
    recordCount(&record, "device_count", count);
    recordText(&record, "pci_bus_id", pciText(&p).text);
    recordPrint(&record);

    CHECK(cudaFree(d_values));
    return exitStatus(verified);
}
