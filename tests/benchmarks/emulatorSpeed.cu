// What a thread costs on the emulator, beside a pass of a plain loop. These are CPU times.
// Run it through scripts/run.sh --check to see what the checker costs.
#include "common.h"

__global__ void sumArraysOnGPU(const float *A, const float *B, float *C, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) C[i] = A[i] + B[i];
}

static const Usage usage = {
    "emulatorSpeed",
    "Times vector add on the emulator and as a host loop.",
    "--n 2^24 --repeat 5",
    "--n 2^20",
    BLOCKS_1D,
    NO_EXTRAS,
};

int main(int argc, char **argv)
{
    Options options = parseOptions(argc, argv, &usage);
    chooseDevice(&options);
    size_t n = options.n, bytes = n * sizeof(float);
    requireRoom(4.0 * (double)bytes);
    float *A = (float *)hostMalloc(4 * bytes), *B = A + n, *hostRef = B + n, *gpuRef = hostRef + n;
    float *d_A, *d_B, *d_C;
    initialData(A, 2 * n);
    CHECK(cudaMalloc(&d_A, bytes));
    CHECK(cudaMalloc(&d_B, bytes));
    CHECK(cudaMalloc(&d_C, bytes));
    CHECK(cudaMemcpy(d_A, A, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_B, B, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemset(d_C, 0xFF, bytes));

    static double loopMs[MOST_TIMED_RUNS], kernelMs[MOST_TIMED_RUNS];
    for (int run = 0; run < options.repeat; run++) {
        double start = cpuSecond();
        for (size_t i = 0; i < n; i++) hostRef[i] = A[i] + B[i];
        loopMs[run] = millisecondsSince(start);
        start = cpuSecond();
        sumArraysOnGPU<<<blocksFor(n, 256), 256>>>(d_A, d_B, d_C, n);
        CHECK(cudaDeviceSynchronize());
        kernelMs[run] = millisecondsSince(start);
    }
    CHECK(cudaMemcpy(gpuRef, d_C, bytes, cudaMemcpyDeviceToHost));
    bool verified = checkResult(hostRef, gpuRef, n);

    double loopNs = 1e6 * summariseRuns(loopMs, options.repeat).medianMs / (double)n;
    double threadNs = 1e6 * summariseRuns(kernelMs, options.repeat).medianMs / (double)n;
    say("%zu elements: %.2f ns a thread, %.2f ns a pass of the loop, ratio %.1f: %s\n", n, threadNs,
        loopNs, threadNs / loopNs, verdictText(verified));
    Record record = recordBegin(verified);
    recordCount(&record, "n", n);
    recordNumber(&record, "thread_ns", threadNs);
    recordNumber(&record, "loop_ns", loopNs);
    recordPrint(&record);

    CHECK(cudaFree(d_A));
    CHECK(cudaFree(d_B));
    CHECK(cudaFree(d_C));
    free(A);
    return exitStatus(verified);
}
