// One number for each thread, whatever the shape of the grid and of the block.
//
// Try:    threadId --grid 3x2 --block 4x2x2
// Notice: the nine cases are one rule used twice: number the block, then the thread inside it.
#include "../common/common.h"

// Whole planes first, then whole rows, then the place in the row.
__host__ __device__ size_t flatten(uint3 at, dim3 shape, int dimensions)
{
    if (dimensions == 1) return at.x;
    if (dimensions == 2) return (size_t)at.y * shape.x + at.x;
    return ((size_t)at.z * shape.y + at.y) * shape.x + at.x;
}

typedef struct {
    uint3 block, thread;
} Owner;

__global__ void claimId(Owner *owners, int gridDimensions, int blockDimensions)
{
    size_t threadsInBlock = (size_t)blockDim.x * blockDim.y * blockDim.z;
    size_t id = flatten(blockIdx, gridDim, gridDimensions) * threadsInBlock +
                flatten(threadIdx, blockDim, blockDimensions);
    Owner me = {blockIdx, threadIdx};
    owners[id] = me;
}

// There are as many ids as threads, so if each id has the right owner, no two threads share one.
static bool runCase(const Options *options, dim3 grid, dim3 block)
{
    requireRoom((double)dimsVolume(grid) * (double)dimsVolume(block) * sizeof(Owner));
    size_t perBlock = dimsVolume(block), threads = dimsVolume(grid) * perBlock;
    size_t bytes = threads * sizeof(Owner);
    Owner *owners = (Owner *)hostMalloc(bytes), *d_owners;
    CHECK(cudaMalloc(&d_owners, bytes));
    CHECK(cudaMemset(d_owners, 0xFF, bytes));
    claimId<<<grid, block>>>(d_owners, dimsRank(grid), dimsRank(block));
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(owners, d_owners, bytes, cudaMemcpyDeviceToHost));

    bool same = true;
    for (size_t id = 0; id < threads; id++)
        same &= sameDims(owners[id].block, coordinatesOf(id / perBlock, grid)) &&
                sameDims(owners[id].thread, coordinatesOf(id % perBlock, block));

    size_t shown = dimsVolume(grid) / 2 * perBlock + perBlock * 2 / 3;
    uint3 b = owners[shown].block, t = owners[shown].thread;
    say("%dD grid %s, %dD block %s: ids 0 to %zu, %s\n", dimsRank(grid), dimsText(grid).text,
        dimsRank(block), dimsText(block).text, threads - 1, verdictText(same));
    say("    block (%u, %u, %u), thread (%u, %u, %u) is %zu * %zu + %zu = %zu\n", b.x, b.y, b.z,
        t.x, t.y, t.z, flatten(b, grid, dimsRank(grid)), perBlock,
        flatten(t, block, dimsRank(block)), shown);
    Record record = launchRecord(options, "claimId", grid, block, same);
    recordPrint(&record);

    CHECK(cudaFree(d_owners));
    free(owners);
    return same;
}

static const Usage usage = {
    "threadId",
    "Gives each thread a unique id: for one launch, or for all nine kinds.",
    "--grid 4 --block 8 --device 0",
    "--grid 3x2 --block 4x2x2",
    BLOCKS_3D,
    NO_EXTRAS,
};

int main(int argc, char **argv)
{
    Options options = parseOptions(argc, argv, &usage);
    useDevice(&options);

    bool verified = true;
    if (options.gridGiven || options.blockGiven) {
        for (int b = 0; b < options.blockCount; b++)
            verified &= runCase(&options, options.grid, options.block[b]);
    } else {
        const dim3 grids[] = {options.grid, dim3(3, 2), dim3(2, 3, 4)};
        const dim3 blocks[] = {options.block[0], dim3(5, 3), dim3(4, 3, 2)};
        for (int g = 0; g < 3; g++)
            for (int b = 0; b < 3; b++) verified &= runCase(&options, grids[g], blocks[b]);
    }
    return exitStatus(verified);
}
