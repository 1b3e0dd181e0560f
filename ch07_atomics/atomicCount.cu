// Many threads, one result: counting the positive elements, and finding the largest.
//
// Try:    atomicCount --racy
// Notice: without an atomic, nearly all the updates are lost. With one, what counts is how many.
#include "../common/lab.h"
#include "support/counting.h"

// Wrong on purpose: two threads can load the same count, and then both store that count plus one.
__global__ void countRacy(const float *A, size_t n, unsigned long long *count)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && A[i] > 0) *count += 1;
}

__global__ void countByThread(const float *A, size_t n, unsigned long long *count)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && A[i] > 0) atomicAdd(count, 1);
}

__global__ void countByWarp(const float *A, size_t n, unsigned long long *count)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    unsigned votes = __ballot_sync(0xFFFFFFFF, i < n && A[i] > 0); // a bit for each lane
    if (threadIdx.x % 32 == 0) atomicAdd(count, __popc(votes));
}

__global__ void countByBlock(const float *A, size_t n, unsigned long long *count)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    int inBlock = __syncthreads_count(i < n && A[i] > 0);
    if (threadIdx.x == 0) atomicAdd(count, inBlock);
}

// CUDA has no atomicMax for floats, so this builds one. atomicCAS takes only integers, so it is
// given the floats' bits.
__device__ void raiseTo(float *largest, float value)
{
    int *bits = (int *)largest, seen = *(volatile int *)bits;
    while (value > __int_as_float(seen)) {
        int found = atomicCAS(bits, seen, __float_as_int(value));
        if (found == seen) return; // nobody came between, so our value is stored
        seen = found;
    }
}

__global__ void findLargest(const float *A, size_t n, float *largest)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) raiseTo(largest, A[i]);
}

static const char usage[] =
    "Counts with atomics, and finds a maximum with atomicCAS.\n"
    "defaults: --n 2^24 --block 256 --seed 1 --repeat 11 --device 0\n"
    "example:  --racy\n"
    "option:   --racy  also count with no atomic, which is wrong on purpose\n"
    "recorded: ch07_atomics/README.md#what-contention-costs\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.hostBytesEach = sizeof(float);
    lab.deviceBytesEach = sizeof(float);
    lab.emulatorElements = PRIMER_EMULATOR_SUM_ELEMENTS;
    lab.halvesBlocks = true;
    Options options = startLab(argc, argv, &lab);
    size_t n = options.n, bytes = n * sizeof(float);
    const struct {
        const char *name;
        void (*kernel)(const float *A, size_t n, unsigned long long *count);
    } steps[] = {{"countByThread", countByThread},
                 {"countByWarp", countByWarp},
                 {"countByBlock", countByBlock},
                 {"countRacy", countRacy}};
    int stepCount = isRacyAskedFor(&options) ? 4 : 3;

    // 1. The input, on the host and on the device.
    float *h_A = (float *)hostMalloc(bytes), *d_A, *d_largest;
    unsigned long long count, *d_count;
    Expected expected = initialAroundZero(h_A, n);
    CHECK(cudaMalloc(&d_A, bytes));
    CHECK(cudaMalloc(&d_count, sizeof count));
    CHECK(cudaMalloc(&d_largest, sizeof(float)));
    CHECK(cudaMemcpy(d_A, h_A, bytes, cudaMemcpyHostToDevice));

    bool verified = true;
    for (int b = 0; b < options.blockCount; b++) {
        // 2. The counts start at zero.
        dim3 block = options.block[b], grid(blocksFor(n, block.x));
        Timing timing;
        for (int s = 0; s < stepCount; s++) {
            TIME_ON_GPU(&timing, &options) {
                CHECK(cudaMemsetAsync(d_count, 0, sizeof count));
                steps[s].kernel<<<grid, block>>>(d_A, n, d_count);
                CHECK(cudaGetLastError());
            }
            CHECK(cudaMemcpy(&count, d_count, sizeof count, cudaMemcpyDeviceToHost));
            bool same = checkCount(expected.positives, count);
            verified &= reportStep(&options, steps[s].name, grid, block, timing, bytes, same);
        }

        // 3. The maximum starts below every number, which no memset can spell.
        float largest = -INFINITY;
        TIME_ON_GPU(&timing, &options) {
            CHECK(cudaMemcpyAsync(d_largest, &largest, sizeof largest, cudaMemcpyHostToDevice));
            findLargest<<<grid, block>>>(d_A, n, d_largest);
            CHECK(cudaGetLastError());
        }
        CHECK(cudaMemcpy(&largest, d_largest, sizeof largest, cudaMemcpyDeviceToHost));
        bool same = checkResult(&expected.largest, &largest, 1);
        verified &= reportStep(&options, "findLargest", grid, block, timing, bytes, same);
    }

    // 4. Release.
    CHECK(cudaFree(d_A));
    CHECK(cudaFree(d_count));
    CHECK(cudaFree(d_largest));
    free(h_A);
    return endLab(&options, verified);
}
