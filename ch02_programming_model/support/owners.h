// Which thread claimed each id in threadId, and the host's check of that.
#pragma once

#include "../../common/lab.h"

typedef struct {
    uint3 block, thread;
} Owner;

// One Owner for each thread. A launch too large for that ends the program.
static inline size_t bytesForOwners(dim3 grid, dim3 block)
{
    requireRoom((double)dimsVolume(grid) * (double)dimsVolume(block) * sizeof(Owner));
    return dimsVolume(grid) * dimsVolume(block) * sizeof(Owner);
}

// There are as many ids as threads, so if each id has the right owner, no two threads share one.
static inline bool reportOwners(const Options *options, const Owner *owners, dim3 grid, dim3 block)
{
    size_t perBlock = dimsVolume(block), threads = dimsVolume(grid) * perBlock;
    bool same = true;
    for (size_t id = 0; id < threads; id++)
        same &= sameDims(owners[id].block, coordinatesOf(id / perBlock, grid)) &&
                sameDims(owners[id].thread, coordinatesOf(id % perBlock, block));

    size_t shown = dimsVolume(grid) / 2 * perBlock + perBlock * 2 / 3;
    uint3 b = owners[shown].block, t = owners[shown].thread;
    say("%dD grid %s, %dD block %s: ids 0 to %zu, %s\n", dimsRank(grid), dimsText(grid).text,
        dimsRank(block), dimsText(block).text, threads - 1, verdictText(same));
    // NOLINTBEGIN(clang-analyzer-core.DivideZero): the options refuse an empty block
    say("    block (%u, %u, %u), thread (%u, %u, %u) is %zu * %zu + %zu = %zu\n", b.x, b.y, b.z,
        t.x, t.y, t.z, shown / perBlock, perBlock, shown % perBlock, shown);
    // NOLINTEND(clang-analyzer-core.DivideZero)
    Record record = launchRecord(options, "claimId", grid, block, same);
    recordPrint(&record);
    return same;
}
