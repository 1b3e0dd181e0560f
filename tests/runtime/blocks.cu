// Shared memory, barriers, and threads that wait for one another.
#include "support.h"

#undef NDEBUG
#include <assert.h>
#include <cooperative_groups.h>

__device__ int threadNumber(void)
{
    return (int)((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x);
}

// Threads below `skipped` return at once. The others pass values round a ring.
__global__ void rotate(int skipped, int rounds)
{
    __shared__ int ring[1024], leader;
    int count = (int)(blockDim.x * blockDim.y * blockDim.z) - skipped, t = threadNumber() - skipped;
    if (t < 0) return;
    int value = t + (int)blockIdx.x;
    if (t == count - 1) leader = (int)blockIdx.x;
    for (int round = 0; round < rounds; round++) {
        ring[t] = value;
        __syncthreads();
        value = ring[(t + 1) % count];
        __syncthreads();
    }
    HOLDS(value == (t + rounds) % count + leader && t == threadNumber() - skipped);
}

__global__ void count(void)
{
    int t = (int)threadIdx.x;
    HOLDS(__syncthreads_count(t % 3 == 0) == 24);
    HOLDS(__syncthreads_and(t < 70) && !__syncthreads_and(t != 69));
    HOLDS(__syncthreads_or(t == 69) && !__syncthreads_or(0));
}

// Only some blocks have a barrier, and each must still run once.
__global__ void visit(int *visits)
{
    unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    if (block % 5 == 3) __syncthreads();
    atomicAdd(visits, (int)block);
}

static void barriers(void)
{
    int *d_visits = newZeros(1);
    visit<<<dim3(37, 5, 3), 2>>>(d_visits);
    EXPECT(firstOf(d_visits) == 554 * 555);
    CHECK(cudaFree(d_visits));

    unsigned seed = 7;
    for (int trial = 0; trial < 40; trial++) {
        seed = seed * 1664525 + 1013904223;
        dim3 block(1 + (seed >> 8) % 32, 1 + (seed >> 14) % 8, 1 + (seed >> 18) % 4);
        int skipped = trial % 2 ? (int)((seed >> 20) % (block.x * block.y * block.z)) : 0;
        rotate<<<3, block>>>(skipped, 1 + trial % 5);
        EXPECT(held());
    }
    rotate<<<400, 256>>>(0, 2); // large enough for every core
    count<<<2, 70>>>();
    EXPECT(held());
}

extern __shared__ int atFileScope[];
__shared__ int alsoAtFileScope;

template <class T> __device__ T *scratch(void)
{
    extern __shared__ __align__(16) unsigned char bytes[];
    return (T *)bytes;
}

template <class T, int N> __device__ T fromLastThread(T value)
{
    static __shared__ T slots[N];
    slots[threadIdx.x] = value;
    __syncthreads();
    return slots[N - 1];
}

template <class T> __global__ void spellings(void)
{
    extern __shared__ int dynamic[];
    __shared__ struct {
        int x, y;
    } point;
    __shared__ T grid[4][8], *chosen;
    unsigned t = threadIdx.x;
    grid[t / 8][t % 8] = (T)t;
    dynamic[t] = 2 * (int)t;
    if (t == 5) chosen = grid[2], point.y = 9, alsoAtFileScope = 4;
    __syncthreads();
    auto last = [=] { return grid[3][7]; };
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): another thread has set it
    HOLDS(sizeof grid == 32 * sizeof(T) && chosen[1] == 17 && last() == 31);
    HOLDS(point.y == 9 && alsoAtFileScope == 4);
    HOLDS(atFileScope[31] == 62 && scratch<int>()[30] == 60);
    HOLDS((fromLastThread<T, 32>((T)t)) == 31);
}

__device__ void meet(void) { __syncthreads(); }
__device__ void (*const meeting)(void) = meet;

__global__ void throughPointer(void)
{
    atFileScope[threadIdx.x] = 1 + (int)threadIdx.x;
    meeting();
    HOLDS(atFileScope[63] == 64);
}

static void declarations(void)
{
    spellings<float><<<3, 32, 32 * sizeof(int)>>>();
    spellings<long long><<<3, 32, 32 * sizeof(int)>>>();
    throughPointer<<<1, 64, 64 * sizeof(int)>>>();
    EXPECT(held());
}

__global__ void __launch_bounds__(96, 1) fillBoth(int count)
{
    __shared__ int fixed[1024];
    fixed[threadIdx.x] = atFileScope[count - 1 - threadIdx.x] = 3;
    __syncthreads();
    HOLDS(fixed[0] == atFileScope[count - 1]);
}

static void limits(void)
{
    cudaFuncAttributes attributes;
    CHECK(cudaFuncGetAttributes(&attributes, fillBoth));
    EXPECT(attributes.sharedSizeBytes == 4096 && attributes.maxThreadsPerBlock == 96);
    fillBoth<<<1, 96, 44 << 10>>>(11 << 10);
    EXPECT(held());
    fillBoth<<<1, 97, 1024>>>(256);
    EXPECT(cudaGetLastError() == cudaErrorInvalidValue);
    fillBoth<<<1, 96, (44 << 10) + 4>>>(256);
    EXPECT(cudaGetLastError() == cudaErrorInvalidValue);
    const cudaFuncAttribute most = cudaFuncAttributeMaxDynamicSharedMemorySize;
    CHECK(cudaFuncSetAttribute((const void *)fillBoth, most, 56 << 10));
    fillBoth<<<1, 96, 56 << 10>>>(14 << 10);
    EXPECT(held());
    fillBoth<<<1, 96, 57 << 10>>>(256);
    EXPECT(cudaGetLastError() == cudaErrorInvalidValue);
    EXPECT(cudaFuncSetAttribute(fillBoth, most, 1 << 20) == cudaErrorInvalidValue);
}

__global__ void tally(int *totals)
{
    __shared__ int inBlock;
    if (threadIdx.x == 0) inBlock = 0;
    __syncthreads();
    atomicAdd(&inBlock, 1);
    atomicAdd(&totals[0], 1);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(&totals[1], inBlock);
}

static void atomics(void)
{
    int *d_totals = newZeros(2);
    tally<<<2000, 128>>>(d_totals);
    EXPECT(firstOf(d_totals) == 256000 && firstOf(d_totals + 1) == 256000);
    CHECK(cudaFree(d_totals));
}

// The waits give up in the end, so that no mistake here can hang a GPU.
enum { PATIENCE = 1 << 22 };

__global__ void waitForLastThread(volatile int *flag)
{
    if (threadIdx.x == blockDim.x - 1) *flag = 1;
    int tries = 0;
    while (!*flag && tries < PATIENCE) tries++;
    HOLDS(tries < PATIENCE);
}

__global__ void waitForNextBlock(int *flags)
{
    __shared__ unsigned own;
    own = blockIdx.x;
    __syncthreads();
    int tries = 0;
    while (blockIdx.x + 1 < gridDim.x && !atomicAdd(&flags[blockIdx.x + 1], 0) && tries < PATIENCE)
        tries++;
    atomicExch(&flags[blockIdx.x], 1);
    __syncthreads();
    HOLDS(tries < PATIENCE && own == blockIdx.x);
}

__global__ void waitTogether(volatile int *flag)
{
    if (blockIdx.x == 1) *flag = 1;
    int tries = 0;
    while (!__syncthreads_or(*flag) && tries < PATIENCE) tries++;
    HOLDS(tries < PATIENCE);
}

__global__ void countUnderLock(int *lock, volatile int *total)
{
    for (int tries = 0; tries < PATIENCE; tries++) {
        if (atomicCAS(lock, 0, 1) != 0) continue;
        __threadfence();
        *total = *total + 1;
        __threadfence();
        atomicExch(lock, 0);
        return;
    }
}

static void waiting(void)
{
    int *d_flags = newZeros(16);
    waitForLastThread<<<1, 20>>>(d_flags);
    waitForLastThread<<<1, 100>>>(d_flags + 1);
    waitForNextBlock<<<6, 1>>>(d_flags + 2);
    waitTogether<<<2, 4>>>(d_flags + 9);
    countUnderLock<<<2, 40>>>(d_flags + 10, d_flags + 11);
    EXPECT(held() && firstOf(d_flags + 11) == 80);
    CHECK(cudaFree(d_flags));
}

__global__ void rotateGrid(int *ring, int rounds)
{
    cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    int t = (int)grid.thread_rank(), count = (int)grid.size(), value = t;
    for (int round = 0; round < rounds; round++) {
        ring[t] = value;
        grid.sync();
        value = ring[(t + 50) % count];
        grid.sync();
    }
    HOLDS(value == (t + 50 * rounds) % count);
}

static void wholeGrid(void)
{
    int rounds = 3, *d_ring = newZeros(5 * 48);
    void *arguments[] = {(void *)&d_ring, &rounds};
    CHECK(cudaLaunchCooperativeKernel((void *)rotateGrid, 5, 48, arguments));
    EXPECT(held());
    CHECK(cudaLaunchKernel((const void *)count, 1, 70, NULL, 0, 0));
    EXPECT(held());
    CHECK(cudaFree(d_ring));
}

__global__ void failLate(int *target, unsigned asserting)
{
    __syncthreads();
    assert(threadIdx.x != asserting || blockIdx.x != 300);
    if (threadIdx.x == 77 && blockIdx.x == 400) *target = 1;
    __syncthreads();
}

static void assertion(void)
{
    failLate<<<512, 256>>>(newZeros(1), 40);
    EXPECT(cudaDeviceSynchronize() == cudaErrorAssert);
}

static void badAddress(void)
{
    static int host;
    failLate<<<512, 256>>>(deviceAttribute(cudaDevAttrPageableMemoryAccess, 0) ? NULL : &host, 256);
    EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
}

int main(int argc, char **argv)
{
    countDevices();
    CASE(barriers);
    CASE(declarations);
    CASE(limits);
    CASE(atomics);
    CASE(waiting);
    CASE(wholeGrid);
    CASE(assertion);
    CASE(badAddress);
    return expectStatus();
}
