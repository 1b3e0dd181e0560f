// selectDevice's option, its table and its record.
#pragma once

#include "facts.h"

static inline bool choosesBySms(const Options *options)
{
    const char *by = extraOption(options, "--by");
    if (by && strcmp(by, "sms") != 0 && strcmp(by, "bandwidth") != 0)
        failWith(EXIT_BAD_OPTION, "--by '%s': expected sms or bandwidth", by);
    return !by || strcmp(by, "sms") == 0;
}

static inline void explainNumbering(void)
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

static inline void sayRanks(int device, int count, int smRank, int bandwidthRank)
{
    cudaDeviceProp p;
    CHECK(cudaGetDeviceProperties(&p, device));
    if (device == 0) say("index  PCI bus id         SMs rank    GB/s rank  name\n");
    say("%5d  %s %5d %4d %7s %4d  %s\n", device, pciText(&p).text, p.multiProcessorCount, smRank,
        figureText(devicePeakGbps(device), 0, "").text, bandwidthRank, p.name);
    if (device == count - 1) explainNumbering();
}

static inline void reportSelection(const Options *options, int device, int count, bool verified)
{
    cudaDeviceProp p;
    CHECK(cudaGetDeviceProperties(&p, device));
    const char *by = options->deviceGiven ? "you" : choosesBySms(options) ? "sms" : "bandwidth";
    say("Ran on device %d, chosen by %s: %s\n", device, by, verdictText(verified));
    Record record = launchRecord(options, "square", dim3(1), dim3(32), verified);
    recordCount(&record, "device_index", device);
    recordCount(&record, "device_count", count);
    recordText(&record, "pci_bus_id", pciText(&p).text);
    recordPrint(&record);
}
