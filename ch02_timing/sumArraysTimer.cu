// One kernel, timed in four ways. Only the last says how long the kernel takes.
//
// Try:    sumArraysTimer --n 2^28 --block 256
// Notice: without a sync the time does not grow with n. It is the time to place the order.
#include "../common/common.h"
#include "../common/reference.h"
#include "support/timerReport.h"

__global__ void sumArraysOnGPU(const float *A, const float *B, float *C, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) C[i] = A[i] + B[i];
}

static FourTimes timeFourWays(const Options *options, dim3 grid, dim3 block, const float *d_A,
                              const float *d_B, float *d_C)
{
    size_t n = options->n;
    FourTimes times = {NAN, NAN, NAN, unmeasuredTiming()};
    if (timesAreReal()) {
        // a. The first launch of a program also loads the kernel onto the GPU.
        CHECK(cudaDeviceSynchronize());
        double start = cpuSecond();
        sumArraysOnGPU<<<grid, block>>>(d_A, d_B, d_C, n);
        CHECK(cudaDeviceSynchronize());
        times.firstLaunchMs = 1e3 * (cpuSecond() - start);

        // b. The host's clock without a wait, and c. with one, which adds the launch's own cost.
        start = cpuSecond();
        sumArraysOnGPU<<<grid, block>>>(d_A, d_B, d_C, n);
        times.noSyncMs = 1e3 * (cpuSecond() - start);
        CHECK(cudaDeviceSynchronize());
        times.syncMs = 1e3 * (cpuSecond() - start);
    }

    // d. Events are stamped by the GPU as it reaches them. Repeat, and take the median.
    cudaEvent_t before, after;
    CHECK(cudaEventCreate(&before));
    CHECK(cudaEventCreate(&after));
    CacheCleaner cleaner = cleanerCreate(options);
    double runs[MOST_TIMED_RUNS + 1];
    for (int run = 0; run < runsToMake(options); run++) {
        float ms;
        cleanCache(cleaner);
        CHECK(cudaEventRecord(before));
        sumArraysOnGPU<<<grid, block>>>(d_A, d_B, d_C, n);
        CHECK(cudaGetLastError());
        CHECK(cudaEventRecord(after));
        CHECK(cudaEventSynchronize(after));
        CHECK(cudaEventElapsedTime(&ms, before, after));
        runs[run] = ms;
    }
    times.events = timingOfRuns(options, runs);
    cleanerDestroy(cleaner);
    CHECK(cudaEventDestroy(before));
    CHECK(cudaEventDestroy(after));
    return times;
}

static const Usage usage = {
    "sumArraysTimer",
    "Times vector add in four ways, three of them misleading.",
    "--n 2^24 --block 1024 --block 512 --block 256 --seed 1 --repeat 21 --device 0",
    "--n 2^28 --block 256",
    BLOCKS_1D,
    NO_EXTRAS,
};

int main(int argc, char **argv)
{
    Options options = parseOptions(argc, argv, &usage);
    useDevice(&options);
    fitToMemory(&options, 4 * sizeof(float), 3 * sizeof(float));
    requireVectorLaunches(&options);
    size_t n = options.n, bytes = n * sizeof(float);

    // 1. Inputs and the expected answer, on the host.
    beginPhase("inputs");
    float *h_A = (float *)hostMalloc(bytes), *h_B = (float *)hostMalloc(bytes);
    float *hostRef = (float *)hostMalloc(bytes), *gpuRef = (float *)hostMalloc(bytes);
    initialData(h_A, n);
    initialData(h_B, n);
    sumArraysOnHost(h_A, h_B, hostRef, n);

    // 2. Device memory; copy in.
    beginPhase("copy in");
    float *d_A, *d_B, *d_C;
    CHECK(cudaMalloc(&d_A, bytes));
    CHECK(cudaMalloc(&d_B, bytes));
    CHECK(cudaMalloc(&d_C, bytes));
    CHECK(cudaMemcpy(d_A, h_A, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_B, h_B, bytes, cudaMemcpyHostToDevice));

    bool verified = true;
    for (int b = 0; b < options.blockCount; b++) {
        // 3. Launch and time.
        beginPhase("kernel");
        dim3 block = options.block[b], grid(blocksFor(n, block.x));
        CHECK(cudaMemset(d_C, 0xFF, bytes));
        FourTimes times = timeFourWays(&options, grid, block, d_A, d_B, d_C);

        // 4. Copy back and compare.
        beginPhase("copy out, check");
        CHECK(cudaMemcpy(gpuRef, d_C, bytes, cudaMemcpyDeviceToHost));
        verified &= reportFourTimes(&options, grid, block, times, checkResult(hostRef, gpuRef, n));
        beginPhase(NULL);
    }

    // 5. Release.
    CHECK(cudaFree(d_A));
    CHECK(cudaFree(d_B));
    CHECK(cudaFree(d_C));
    free(h_A);
    free(h_B);
    free(hostRef);
    free(gpuRef);
    return exitStatus(verified);
}
