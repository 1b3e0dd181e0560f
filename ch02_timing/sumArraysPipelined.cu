// Hiding the copies: the same sum, from host memory to host memory, in four ways.
// pipelines.h has the kernel and the three functions that feed it.
//
// Try:    sumArraysPipelined --n 2^26
// Notice: no method beats the upload alone. All the rest can hide behind it.
#include "../common/common.h"
#include "../common/reference.h"
#include "support/pipelineReport.h"
#include "support/pipelines.h"

// Returns the milliseconds that it took.
static double allocatePinned(float **memory, size_t n)
{
    double start = cpuSecond();
    CHECK(cudaMallocHost(memory, n * sizeof(float)));
    return millisecondsSince(start);
}

static const Usage usage = {
    "sumArraysPipelined",
    "Overlaps the copies of vector add, using chunks and streams.",
    "--n 2^28 --seed 1 --repeat 5 --device 0",
    "--n 2^26",
    BLOCKS_1D,
    NO_EXTRAS,
};

int main(int argc, char **argv)
{
    Options options = parseOptions(argc, argv, &usage);
    useDevice(&options);
    fitToMemory(&options, 7 * sizeof(float), 3 * sizeof(float));
    size_t n = options.n, bytes = n * sizeof(float);
    Pipelines results;

    // 1. Inputs in malloc memory, and the expected answer.
    Vectors pageable = {(float *)hostMalloc(bytes), (float *)hostMalloc(bytes),
                        (float *)hostMalloc(bytes)};
    float *hostRef = (float *)hostMalloc(bytes);
    initialData(pageable.A, n);
    initialData(pageable.B, n);
    for (Stopwatch watch = stopwatchStart(&options, "CPU loop"); stopwatchNext(&watch);)
        sumArraysOnHost(pageable.A, pageable.B, hostRef, n);
    results.cpu = options.timing;

    // 2. Device memory, streams, a pinned copy of everything, and small pinned stages.
    Vectors device, pinned;
    float *stages;
    CHECK(cudaMalloc(&device.A, bytes));
    CHECK(cudaMalloc(&device.B, bytes));
    CHECK(cudaMalloc(&device.C, bytes));
    int streamCount = hostThreads() + OVERLAP_STREAMS;
    cudaStream_t *streams = (cudaStream_t *)hostMalloc(streamCount * sizeof(cudaStream_t));
    for (int i = 0; i < streamCount; i++) CHECK(cudaStreamCreate(&streams[i]));
    results.pinAllMs = allocatePinned(&pinned.A, 3 * n);
    pinned.B = pinned.A + n;
    pinned.C = pinned.B + n;
    results.pinStagesMs = allocatePinned(&stages, (size_t)hostThreads() * 2 * STAGE_ELEMENTS);
    memcpy(pinned.A, pageable.A, bytes);
    memcpy(pinned.B, pageable.B, bytes);

    // 3. The floor: the inputs have to cross the link, whatever else happens.
    for (Stopwatch watch = stopwatchStart(&options, "upload"); stopwatchNext(&watch);) {
        CHECK(cudaMemcpy(device.A, pinned.A, bytes, cudaMemcpyHostToDevice));
        CHECK(cudaMemcpy(device.B, pinned.B, bytes, cudaMemcpyHostToDevice));
    }
    results.upload = options.timing;
    // On some machines a download slows the upload beside it, which raises the floor.
    CHECK(cudaMemset(device.C, 0, bytes));
    for (Stopwatch watch = stopwatchStart(&options, "both ways"); stopwatchNext(&watch);) {
        CHECK(cudaMemcpyAsync(device.A, pinned.A, bytes, cudaMemcpyHostToDevice, streams[0]));
        CHECK(cudaMemcpyAsync(device.B, pinned.B, bytes, cudaMemcpyHostToDevice, streams[0]));
        CHECK(cudaMemcpyAsync(pinned.C, device.C, bytes, cudaMemcpyDeviceToHost, streams[1]));
    }
    results.bothWays = options.timing;

    // 4. Each method starts from NaN everywhere, so that it cannot live off the one before.
    for (int method = 0; method < METHODS; method++) {
        Vectors host = method == METHOD_PINNED || method == METHOD_OVERLAPPED ? pinned : pageable;
        memset(host.C, 0xFF, bytes);
        CHECK(cudaMemset(device.A, 0xFF, bytes));
        CHECK(cudaMemset(device.B, 0xFF, bytes));
        CHECK(cudaMemset(device.C, 0xFF, bytes));
        for (Stopwatch watch = stopwatchStart(&options, METHOD_NAMES[method]);
             stopwatchNext(&watch);) {
            if (method == METHOD_PAGEABLE || method == METHOD_PINNED)
                orderTrip(host, device, n, streams[0]);
            if (method == METHOD_OVERLAPPED) sumOverlapped(host, device, n, streams);
            if (method == METHOD_STAGED) sumStaged(host, stages, n, streams, options.device);
        }
        results.total[method] = options.timing;
        results.verified[method] = checkResult(hostRef, host.C, n);
    }
    bool verified = reportPipelines(&options, &results);

    // 5. Release.
    for (int i = 0; i < streamCount; i++) CHECK(cudaStreamDestroy(streams[i]));
    CHECK(cudaFree(device.A));
    CHECK(cudaFree(device.B));
    CHECK(cudaFree(device.C));
    CHECK(cudaFreeHost(pinned.A));
    CHECK(cudaFreeHost(stages));
    free(pageable.A);
    free(pageable.B);
    free(pageable.C);
    free(hostRef);
    free((void *)streams);
    return exitStatus(verified);
}
