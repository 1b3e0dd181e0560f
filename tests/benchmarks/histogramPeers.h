// 256 bins of bytes, beside CUB. CUB gets 32-bit bins, with which it is fastest; ours have 64.
#pragma once

#include "../../ch07_atomics/support/bytes.h"
#include "peers.h"

#include <cub/device/device_histogram.cuh>

namespace histogram
{ // the lesson's own file, whose main is an ordinary function in here
#include "../../ch07_atomics/histogramTuned.cu" // NOLINT(bugprone-suspicious-include)

static void runTuned(Job job)
{
    // The lesson, too, works out its grid once, before it starts the clock.
    static size_t plannedFor;
    static dim3 grid, block(1024);
    if (job.n != plannedFor) grid = gridForHistogram(block, plannedFor = job.n, job.device);
    CHECK(cudaMemsetAsync(job.C, 0, BINS * sizeof(unsigned long long)));
    histogramTuned<<<grid, block>>>((const unsigned char *)job.A, job.n,
                                    (unsigned long long *)job.C);
}
} // namespace histogram

static void histogramWithCub(Job job)
{
    size_t scratchBytes = CUB_SCRATCH_BYTES;
    CHECK(cub::DeviceHistogram::HistogramEven(job.B, scratchBytes, (const unsigned char *)job.A,
                                              (unsigned *)job.C, BINS + 1, 0, (int)BINS,
                                              (int)job.n));
}

static unsigned long long expectedBins[BINS];

template <class Count> static bool checkBins(Job job)
{
    Count bins[BINS];
    unsigned long long wide[BINS];
    CHECK(cudaMemcpy(bins, job.C, sizeof bins, cudaMemcpyDeviceToHost));
    for (int bin = 0; bin < BINS; bin++) wide[bin] = bins[bin];
    return checkIntegers(expectedBins, wide, BINS);
}

template <int kind> static void prepareHistogram(Job job)
{
    initialBytes((unsigned char *)job.h_A, job.n, kind);
    histogramOnHost((const unsigned char *)job.h_A, job.n, expectedBins);
    upload(job, 1);
}

static const Peer HISTOGRAM_PEERS[] = {
    {"histogramTuned", histogram::runTuned, checkBins<unsigned long long>, 1},
    {"cub::DeviceHistogram", histogramWithCub, checkBins<unsigned>, 1},
};

static const int HISTOGRAM_SHAPES[][3] = {{1 << 24, 1}, {1 << 27, 1}, {1 << 30, 1}};

template <int kind>
static const Task HISTOGRAM_TASK = {"histogram", NAMES_OF_BYTES[kind], prepareHistogram<kind>,
                                    PEERS_AND_SHAPES(HISTOGRAM_PEERS, HISTOGRAM_SHAPES)};
