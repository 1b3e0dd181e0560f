// The sum of ints into 64 bits, beside CUB. The job's A holds the ints, its C the total, and its B
// serves as CUB's scratch memory.
#pragma once

#include "peers.h"

#include <cub/device/device_reduce.cuh>

namespace reduce
{ // the lesson's own file, whose main is an ordinary function in here
#include "../../ch05_shared_memory/reduceTuned.cu" // NOLINT(bugprone-suspicious-include)
}

static void sumTuned(Job job)
{
    // The lesson, too, works out its grid once, before it starts the clock.
    static size_t plannedFor;
    static dim3 grid, block(256);
    if (job.n != plannedFor) grid = reduce::gridForSum(block, plannedFor = job.n, job.device);
    CHECK(cudaMemsetAsync(job.C, 0, sizeof(unsigned long long)));
    reduce::reduceTuned<<<grid, block>>>((const int *)job.A, job.n, (unsigned long long *)job.C);
}

static void sumWithCub(Job job)
{
    size_t scratchBytes = CUB_SCRATCH_BYTES;
    CHECK(cub::DeviceReduce::Sum(job.B, scratchBytes, (const int *)job.A,
                                 (unsigned long long *)job.C, (int)job.n));
}

static bool checkTotal(Job job)
{
    unsigned long long total;
    CHECK(cudaMemcpy(&total, job.C, sizeof total, cudaMemcpyDeviceToHost));
    return checkSum((const int *)job.h_A, job.n, total);
}

static const Peer REDUCE_PEERS[] = {
    {"reduceTuned", sumTuned, checkTotal, 4},
    {"cub::DeviceReduce::Sum", sumWithCub, checkTotal, 4},
};

static const int REDUCE_SHAPES[][3] = {{1 << 20, 1},       {(1 << 21) + 3, 1}, {1 << 22, 1},
                                       {1 << 24, 1},       {50000017, 1},      {1 << 26, 1},
                                       {(1 << 28) - 1, 1}, {1 << 28, 1},       {1 << 30, 1}};

static void prepareReduce(Job job)
{
    initialInts((int *)job.h_A, job.n);
    upload(job, sizeof(int));
}

static const Task REDUCE_TASK = {"reduce", NULL, prepareReduce,
                                 PEERS_AND_SHAPES(REDUCE_PEERS, REDUCE_SHAPES)};
