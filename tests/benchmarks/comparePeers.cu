// The tuned kernel beside the libraries' vector add. The contenders take turns within each round,
// so a GPU that warms up or slows down does so for all of them.
#include "../../ch02_matrix_layouts/support/layoutKernels.h"
#include "reference.h"

#if __has_include(<cub/device/device_transform.cuh>)
#include <cub/device/device_transform.cuh>
#define HAVE_CUB
#endif
#ifdef HAVE_CUBLAS
#include <cublas_v2.h>
static cublasHandle_t cublas;
#endif

typedef struct {
    float *A, *B, *C;
    int nx, ny;
    size_t n;
    dim3 block;
} Job;

static void runTuned(Job job)
{
    sumMatrixOnGPUTuned<<<gridForTuned(job.block, job.nx, job.ny), job.block>>>(job.A, job.B, job.C,
                                                                                job.nx, job.ny);
    CHECK(cudaGetLastError());
}

#ifdef HAVE_CUB
static void runCub(Job job)
{
    CHECK(cub::DeviceTransform::Transform(
        cuda::std::make_tuple((const float *)job.A, (const float *)job.B), job.C, (int64_t)job.n,
        cuda::std::plus<float>()));
}
#endif

#ifdef HAVE_CUBLAS
static void runSgeam(Job job)
{
    const float one = 1;
    cublasStatus_t status = cublasSgeam(cublas, CUBLAS_OP_N, CUBLAS_OP_N, job.nx, job.ny, &one,
                                        job.A, job.nx, &one, job.B, job.nx, job.C, job.nx);
    if (status != CUBLAS_STATUS_SUCCESS)
        failWith(EXIT_CUDA_ERROR, "cublasSgeam failed with status %d", (int)status);
}
#endif

static void runCopy(Job job)
{
    CHECK(cudaMemcpyAsync(job.C, job.A, job.n * sizeof(float), cudaMemcpyDeviceToDevice, 0));
}

static const struct {
    const char *name;
    void (*run)(Job);
    int arrays; // that it moves: a copy has one input, so it is compared by GB/s
} PEERS[] = {
    {"sumMatrixOnGPUTuned", runTuned, 3},
#ifdef HAVE_CUB
    {"cub::DeviceTransform", runCub, 3},
#endif
#ifdef HAVE_CUBLAS
    {"cublasSgeam", runSgeam, 3},
#endif
    {"cudaMemcpy", runCopy, 2},
};
enum { PEER_COUNT = COUNT_OF(PEERS) };

static void timePeers(Options *options, Job job, Timing *timings)
{
    static double ms[PEER_COUNT][MOST_TIMED_RUNS + 1];
    Timer timer = timerStart(options);
    for (int round = 0; round < runsToMake(options); round++)
        for (int turn = 0; turn < PEER_COUNT; turn++) {
            int peer = (round + turn) % PEER_COUNT;
            timerBeginRun(&timer);
            PEERS[peer].run(job);
            ms[peer][round] = timerEndRun(&timer);
        }
    timerRelease(&timer);
    for (int peer = 0; peer < PEER_COUNT; peer++) timings[peer] = timingOfRuns(options, ms[peer]);
}

static bool compareAt(Options *options, Job job, const float *h_A, const float *hostRef,
                      float *gpuRef)
{
    Timing timings[PEER_COUNT];
    timePeers(options, job, timings);
    bool verified = true;
    double tunedGbps = NAN;
    say("\n%d x %d\n", job.nx, job.ny);
    for (int peer = 0; peer < PEER_COUNT; peer++) {
        CHECK(cudaMemset(job.C, 0xFF, job.n * sizeof(float)));
        PEERS[peer].run(job);
        CHECK(cudaMemcpy(gpuRef, job.C, job.n * sizeof(float), cudaMemcpyDeviceToHost));
        bool same = checkResult(PEERS[peer].arrays == 2 ? h_A : hostRef, gpuRef, job.n);
        verified &= same;

        KernelSpeed speed =
            kernelSpeed(timings[peer], PEERS[peer].arrays * job.n * sizeof(float), same);
        if (peer == 0) tunedGbps = speed.gbps;
        say("  %-21s %8.4f ms %5.1f%% spread %6.0f GB/s %5.1f%% of peak  tuned is %.3fx  %s\n",
            PEERS[peer].name, speed.ms, speed.spreadPercent, speed.gbps, speed.percentOfPeak,
            tunedGbps / speed.gbps, verdictText(same));
        Record record = recordBegin(same);
        recordText(&record, "kernel", PEERS[peer].name);
        recordCount(&record, "n", job.n);
        recordCount(&record, "nx", job.nx);
        recordCount(&record, "ny", job.ny);
        recordSpeed(&record, speed);
        recordPrint(&record);
    }
    return verified;
}

static const Usage usage = {
    "comparePeers",
    "Times the tuned kernel beside CUB, cuBLAS and a copy, from 2^16 to 2^30 elements.",
    "--n auto --block 1024 --seed 1 --repeat 41 --device 0",
    "--n 2^24",
    BLOCKS_1D,
    NO_EXTRAS,
};

int main(int argc, char **argv)
{
    Options options = parseOptions(argc, argv, &usage);
    useDevice(&options);
    if (options.n > LONGEST_MATRIX_SIDE)
        failWith(EXIT_BAD_OPTION, "--n %zu: the limit is %d", options.n, LONGEST_MATRIX_SIDE);
    if (!options.nGiven) options.n = (size_t)1 << 30;
    fitToMemory(&options, 4 * sizeof(float), 3 * sizeof(float));
    size_t n = options.n, bytes = n * sizeof(float);
#ifndef HAVE_CUB
    printNote("CUB is left out: this toolkit has no DeviceTransform");
#endif
#ifdef HAVE_CUBLAS
    if (cublasCreate(&cublas) != CUBLAS_STATUS_SUCCESS)
        failWith(EXIT_CUDA_ERROR, "cuBLAS did not start");
#else
    printNote("Sgeam is left out: this toolkit has no cuBLAS");
#endif

    float *h_A = (float *)hostMalloc(bytes), *h_B = (float *)hostMalloc(bytes);
    float *hostRef = (float *)hostMalloc(bytes), *gpuRef = (float *)hostMalloc(bytes);
    initialData(h_A, n);
    initialData(h_B, n);
    sumArraysOnHost(h_A, h_B, hostRef, n);
    Job job = {NULL, NULL, NULL, 0, 0, 0, options.block[0]};
    CHECK(cudaMalloc(&job.A, bytes));
    CHECK(cudaMalloc(&job.B, bytes));
    CHECK(cudaMalloc(&job.C, bytes));
    CHECK(cudaMemcpy(job.A, h_A, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(job.B, h_B, bytes, cudaMemcpyHostToDevice));

    const int shapes[][2] = {{256, 256},     {1024, 1024},  {1021, 1031},  {2048, 2048},
                             {4096, 4096},   {4097, 4099},  {8192, 8192},  {16384, 16384},
                             {16383, 16385}, {3, 89478485}, {32768, 32768}};
    bool verified = true;
    for (int i = 0; i < (options.nGiven ? 1 : COUNT_OF(shapes)); i++) {
        job.nx = options.nGiven ? (int)n : shapes[i][0];
        job.ny = options.nGiven ? 1 : shapes[i][1];
        job.n = (size_t)job.nx * job.ny;
        if (job.n <= n) verified &= compareAt(&options, job, h_A, hostRef, gpuRef);
    }

    CHECK(cudaFree(job.A));
    CHECK(cudaFree(job.B));
    CHECK(cudaFree(job.C));
    free(h_A);
    free(h_B);
    free(hostRef);
    free(gpuRef);
    return exitStatus(verified);
}
