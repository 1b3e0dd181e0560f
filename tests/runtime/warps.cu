// What the lanes of a warp do together.
#include "support.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

__global__ void shuffleAll(int width, int operand)
{
    int lane = (int)threadIdx.x % 32, inSegment = lane % width, partner = lane ^ operand;
    HOLDS(__shfl_sync(ALL_LANES, lane, operand, width) == lane - inSegment + operand % width);
    HOLDS(__shfl_up_sync(ALL_LANES, lane, operand, width) ==
          (inSegment < operand ? lane : lane - operand));
    HOLDS(__shfl_down_sync(ALL_LANES, 0.5 * lane, operand, width) ==
          0.5 * (inSegment + operand < width ? lane + operand : lane));
    HOLDS(__shfl_xor_sync(ALL_LANES, lane, operand, width) ==
          (partner / width > lane / width ? lane : partner));
}

static void shuffles(void)
{
    for (int width = 1; width <= 32; width *= 2)
        for (int operand = 0; operand < 32; operand++) shuffleAll<<<1, 64>>>(width, operand);
    EXPECT(held());
}

// Run with 44 threads, so that the second warp has 12 lanes.
__global__ void voteAll(void)
{
    unsigned lane = threadIdx.x % 32, present = threadIdx.x < 32 ? ALL_LANES : 0xFFF;
    HOLDS(__activemask() == present);
    HOLDS(__ballot_sync(ALL_LANES, lane % 2) == (0xAAAAAAAA & present));
    HOLDS(__all_sync(present, lane < 12) == (threadIdx.x >= 32));
    HOLDS(__any_sync(present, lane == 20) == (threadIdx.x < 32));
#if __CUDA_ARCH__ >= 700
    int same;
    HOLDS(__match_any_sync(present, lane / 4) == 0xFu << lane / 4 * 4);
    HOLDS(__match_all_sync(present, 1.5f, &same) == present && same);
    HOLDS(__match_all_sync(present, lane, &same) == 0 && !same);
#endif
    unsigned half = (lane % 2 ? 0xAAAAAAAA : 0x55555555) & present;
    if (lane % 2)
        HOLDS(__shfl_sync(half, lane, 3) == 3);
    else
        HOLDS(__ballot_sync(half, lane < 4) == 5);
    __syncwarp();
    if (lane < 3) HOLDS(__activemask() == 7);
    __syncwarp();
    if (lane >= 8) return;
    HOLDS(__ballot_sync(ALL_LANES, 1) == 0xFF);
}

static void votes(void)
{
    voteAll<<<2, 44>>>();
    EXPECT(held());
}

template <class Pointer> __device__ void halve(Pointer v, unsigned t)
{
    for (int half = 32; half > 0; half /= 2) v[t] += v[t + half];
}

__device__ void unrolled(volatile int *v, unsigned t)
{
    v[t] += v[t + 32], v[t] += v[t + 16];
    v[t] = v[t] + v[t + 8];
    if (blockDim.x >= 8) v[t] += v[t + 4];
    *(v + t) += *(v + t + 2);
    ((volatile int *)v)[t] += ((volatile int *)v)[t + 1];
}

typedef volatile int *Lanes;

__global__ void sumLastWarp(int *global, int spelling)
{
    __shared__ int shared[64];
    unsigned t = threadIdx.x;
    int *part = global ? global : shared;
    part[t] = (int)(t * t);
    __syncthreads();
    if (t >= 32) return;
    Lanes v = part;
    int sum = part[t];
    switch (spelling) {
    case 0: halve(v, t); break;
    case 1: unrolled(part, t); break;
    case 2:
        for (unsigned half = 32; half > 0; half /= 2) v[t] = sum = sum + v[t + half];
        break;
    case 3:
        for (unsigned half = 32; half > 0; half /= 2) {
            sum += part[t + half];
            __threadfence_block();
            part[t] = sum;
            __threadfence_block();
        }
        break;
    default:
        for (unsigned half = 32; half > 0; half /= 2)
            if (t < half) v[t] += v[t + half];
    }
    if (t == 0) HOLDS(part[0] == 63 * 64 * 127 / 6);
}

// Here a lane reads lower lanes, so it is not enough to run the lowest first.
__global__ void scanInStep(void)
{
    volatile __shared__ int v[32];
    int t = (int)threadIdx.x;
    v[t] = 1;
    for (int offset = 1; offset < 32; offset *= 2)
        if (t >= offset) v[t] += v[t - offset];
    int total = v[31];
    HOLDS(v[t] == t + 1 && total == 32);
}

static void lockStep(void)
{
    int *d_part = newZeros(64);
    for (int spelling = 0; spelling < 5; spelling++) {
        sumLastWarp<<<3, 64>>>(NULL, spelling);
        sumLastWarp<<<1, 64>>>(d_part, spelling);
        EXPECT(held());
    }
    scanInStep<<<2, 32>>>();
    EXPECT(held());
    CHECK(cudaFree(d_part));
}

__device__ int sumOver(const cg::thread_group &group, int *scratch, int value)
{
    unsigned rank = group.thread_rank();
    for (unsigned half = group.size() / 2; half > 0; half /= 2) {
        scratch[rank] = value;
        group.sync();
        if (rank < half) value += scratch[rank + half];
        cg::sync(group);
    }
    return value;
}

__global__ void useGroups(void)
{
    __shared__ int scratch[64];
    cg::thread_block block = cg::this_thread_block();
    int t = (int)block.thread_rank(), first = t / 8 * 8;
    HOLDS(block.size() == 64 && t == (int)(threadIdx.y * 16 + threadIdx.x));
    HOLDS(sumOver(block, scratch, t) == 2016 || t > 0);
    HOLDS(sumOver(cg::tiled_partition(block, 8), scratch + first, 1) == 8 || t > first);

    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    cg::thread_block_tile<8> tile = cg::tiled_partition<8>(warp);
    HOLDS(warp.meta_group_size() == 2 && (int)tile.meta_group_rank() == t % 32 / 8);
    HOLDS(tile.shfl(t, 2) == first + 2);
    HOLDS(tile.shfl_down(t, 3) == (t % 8 < 5 ? t + 3 : t));
    HOLDS(tile.ballot(t % 2) == 0xAA);
    HOLDS(cg::reduce(tile, t, cg::plus<int>()) == 8 * first + 28);
    HOLDS(cg::reduce(warp, (float)t, cg::greater<float>()) == (float)(t | 31));
    HOLDS(cg::exclusive_scan(tile, 2) == 2 * (t % 8));
    cg::coalesced_group side = cg::binary_partition(warp, t % 4 == 1);
    HOLDS(cg::reduce(side, 1, cg::plus<int>()) == (t % 4 == 1 ? 8 : 24));
    if (t % 8 == 3) {
        cg::coalesced_group active = cg::coalesced_threads();
        HOLDS(active.size() == 4 && active.shfl(t, 1) == t / 32 * 32 + 11);
    }
}

static void groups(void)
{
    useGroups<<<2, dim3(16, 4)>>>();
    EXPECT(held());
}

int main(int argc, char **argv)
{
    countDevices();
    CASE(shuffles);
    CASE(votes);
    CASE(lockStep);
    CASE(groups);
    return expectStatus();
}
