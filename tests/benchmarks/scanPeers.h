// The inclusive scan and the sort of 32-bit integers, beside CUB. The job's B is scratch memory.
#pragma once

#include "../../ch09_scan/support/answers.h"
#include "../../ch15_irregular/sort/passes.h"
#include "peers.h"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

namespace scan
{ // the lessons' own files, whose mains are ordinary functions in here
#include "../../ch09_scan/scanTuned.cu" // NOLINT(bugprone-suspicious-include)

static void runTuned(Job job)
{
    unsigned tiles = blocksFor(job.n, TILE);
    TileStatus *status = (TileStatus *)job.B;
    CHECK(cudaMemsetAsync(status, 0, tiles * sizeof(TileStatus) + sizeof(unsigned)));
    scanTuned<<<tiles, TILE_THREADS>>>((const unsigned *)job.A, (unsigned *)job.C, job.n, status,
                                       (unsigned *)(status + tiles));
}
} // namespace scan

static void runSort(Job job)
{
    unsigned *spare = (unsigned *)job.B;
    sortTuned((unsigned *)job.C, spare, spare + job.n, (const unsigned *)job.A, job.n, job.device);
}

static void scanWithCub(Job job)
{
    size_t scratchBytes = CUB_SCRATCH_BYTES;
    CHECK(cub::DeviceScan::InclusiveSum(job.B, scratchBytes, (const unsigned *)job.A,
                                        (unsigned *)job.C, (int)job.n));
}

static void sortWithCub(Job job)
{
    size_t scratchBytes = 2 * job.n * sizeof(unsigned) + CUB_SCRATCH_BYTES;
    CHECK(cub::DeviceRadixSort::SortKeys(job.B, scratchBytes, (const unsigned *)job.A,
                                         (unsigned *)job.C, (int)job.n));
}

static void prepareScan(Job job)
{
    initialBits((unsigned *)job.h_A, job.n);
    scanOnHost((const unsigned *)job.h_A, (unsigned *)job.hostRef, job.n);
    upload(job, sizeof(unsigned));
}

static void prepareSort(Job job)
{
    initialBits((unsigned *)job.h_A, job.n);
    sortOnHost((const unsigned *)job.h_A, (unsigned *)job.hostRef, (unsigned *)job.h_B, job.n);
    upload(job, sizeof(unsigned));
}

static const Peer SCAN_PEERS[] = {
    {"scanTuned", scan::runTuned, checkBits, 8},
    {"cub::DeviceScan", scanWithCub, checkBits, 8},
    {"cudaMemcpy", runCopy, checkCopy, 8},
};

static const Peer SORT_PEERS[] = {
    {"sortTuned", runSort, checkBits, 8},
    {"cub::DeviceRadixSort", sortWithCub, checkBits, 8},
};

static const int SCAN_SHAPES[][3] = {{1 << 20, 1}, {1 << 24, 1}, {50000017, 1}, {1 << 28, 1}};
static const int SORT_SHAPES[][3] = {{1 << 20, 1}, {1 << 24, 1}, {1 << 28, 1}};

static const Task SCAN_TASK = {"scan", NULL, prepareScan,
                               PEERS_AND_SHAPES(SCAN_PEERS, SCAN_SHAPES)};
static const Task SORT_TASK = {"sort", NULL, prepareSort,
                               PEERS_AND_SHAPES(SORT_PEERS, SORT_SHAPES)};
