// Tiles of several warps. They meet through shared memory, which the kernel gives to
// this_thread_block. cooperative_groups.h includes this.
#pragma once

namespace cooperative_groups
{
template <unsigned mostThreads = 1024> struct block_tile_memory {
    // Every size of tile has a counter of arrivals, in the place of its first warp.
    unsigned arrivals[5][32];
    unsigned long long passed[32];
};

struct block_with_memory : thread_block {
    unsigned (*arrivals)[32];
    unsigned long long *passed;
};

template <unsigned mostThreads>
block_with_memory this_thread_block(block_tile_memory<mostThreads> &memory, EMU_LOCATION)
{
    block_with_memory block = {thread_block(), memory.arrivals, memory.passed};
    for (unsigned i = block.thread_rank(); i < 5 * 32; i += block.size())
        memory.arrivals[i / 32][i % 32] = 0;
    block.sync(file, line);
    return block;
}

template <unsigned tileSize> class wide_tile
{
    block_with_memory block;

    unsigned firstWarp() const { return meta_group_rank() * tileSize / 32; }

public:
    explicit wide_tile(const block_with_memory &parent) : block(parent) {}
    static constexpr unsigned size() { return tileSize; }
    static constexpr unsigned num_threads() { return tileSize; }
    unsigned thread_rank() const { return block.thread_rank() % tileSize; }
    unsigned meta_group_rank() const { return block.thread_rank() / tileSize; }
    unsigned meta_group_size() const { return block.size() / tileSize; }

    void sync(const char * = nullptr, int = 0) const
    {
        unsigned *count = &block.arrivals[__builtin_ctz(tileSize / 64)][firstWarp()];
        emuFence(true);
        unsigned round = atomicAdd(count, 1) / tileSize;
        while (*(volatile unsigned *)count / tileSize == round) emuPause();
    }

    // Not CUDA's: combines one value from each warp.
    template <class T, class Operation> T combineWarps(T own, Operation operation) const
    {
        static_assert(sizeof(T) <= sizeof *block.passed,
                      "a tile of several warps passes 8 bytes at most");
        auto slot = [&](unsigned warp) { return (T *)&block.passed[firstWarp() + warp]; };
        if (thread_rank() % 32 == 0) *slot(thread_rank() / 32) = own;
        sync();
        T total = *slot(0);
        for (unsigned warp = 1; warp < tileSize / 32; warp++) total = operation(total, *slot(warp));
        sync();
        return total;
    }
};

template <unsigned tileSize> auto tiled_partition(const block_with_memory &block)
{
    if constexpr (tileSize > 32)
        return wide_tile<tileSize>(block);
    else
        return thread_block_tile<tileSize, thread_block>(block);
}
} // namespace cooperative_groups
