// libcu++'s atomics and its barrier.
#include "support.h"

#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>

using DeviceInt = cuda::atomic_ref<int, cuda::thread_scope_device>;

__device__ cuda::atomic<unsigned, cuda::thread_scope_device> visits;

__global__ void tally(int *totals)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    DeviceInt(totals[0]) += 2;
    DeviceInt(totals[1]).fetch_max(t, cuda::memory_order_relaxed);
    DeviceInt(totals[2]).fetch_sub(1);
    DeviceInt mixed(totals[3]);
    for (int old = mixed.load(); !mixed.compare_exchange_weak(old, old ^ 1 << t % 3);) {
    }
    visits++;
}

__global__ void checkTally(const int *totals)
{
    HOLDS(totals[0] == 512 && totals[1] == 255 && totals[2] == -256 && totals[3] == 6);
    HOLDS(visits.exchange(7) == 256 && visits == 7);
}

// The first thread waits for the last.
__global__ void handOver(int *flag, int *value)
{
    DeviceInt ready(*flag);
    if (threadIdx.x == blockDim.x - 1) {
        *value = 42;
        ready.store(1, cuda::memory_order_release);
    } else if (threadIdx.x == 0) {
        while (!ready.load(cuda::memory_order_acquire)) {
        }
        HOLDS(*value == 42);
    }
}

static void atomics(void)
{
    int *d_values = newZeros(6), own = 3;
    tally<<<4, 64>>>(d_values);
    checkTally<<<1, 1>>>(d_values);
    handOver<<<1, 64>>>(d_values + 4, d_values + 5);
    EXPECT(held());
    EXPECT(cuda::atomic_ref<int>(own).fetch_or(4) == 3 && own == 7);
    CHECK(cudaFree(d_values));
}

enum { THREADS = 64, ROUNDS = 3 };

__global__ void number(int *values)
{
    values[blockIdx.x * THREADS + threadIdx.x] = blockIdx.x * THREADS + threadIdx.x;
}

__global__ void passTiles(const int *values)
{
#pragma nv_diag_suppress static_var_with_dynamic_init
    __shared__ cuda::barrier<cuda::thread_scope_block> meeting;
    __shared__ int tile[THREADS];
    auto block = cooperative_groups::this_thread_block();
    int t = threadIdx.x;
    if (t == 0) init(&meeting, THREADS);
    block.sync();
    for (int round = 0; round < ROUNDS; round++) {
        const int *from = values + round * THREADS;
        if (round % 2)
            cuda::memcpy_async(block, tile, from, sizeof tile, meeting);
        else
            cuda::memcpy_async(&tile[t], &from[t], cuda::aligned_size_t<4>(sizeof(int)), meeting);
        meeting.wait(meeting.arrive());
        HOLDS(tile[THREADS - 1 - t] == (round + 1) * THREADS - 1 - t);
        meeting.arrive_and_wait();
    }
    if (t % 2) {
        meeting.arrive_and_drop();
        return;
    }
    meeting.arrive_and_wait();
    tile[t] = -t;
    meeting.arrive_and_wait();
    HOLDS(tile[t ^ 34] == -(t ^ 34));
}

static void barriers(void)
{
    int *d_values = newZeros((size_t)ROUNDS * THREADS);
    number<<<ROUNDS, THREADS>>>(d_values);
    passTiles<<<2, THREADS>>>(d_values);
    EXPECT(held());
    CHECK(cudaFree(d_values));
}

int main(int argc, char **argv)
{
    countDevices();
    CASE(atomics);
    CASE(barriers);
    return expectStatus();
}
