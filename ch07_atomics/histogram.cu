// How often does each of the 256 values of a byte occur? Three steps, on three kinds of data.
//
// Try:    histogram --data same
// Notice: the speed of the first kernel depends on the data, and not only on their size.
#include "../common/lab.h"
#include "support/bytes.h"

__global__ void histogramGlobal(const unsigned char *A, size_t n, unsigned long long *bins)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(&bins[A[i]], 1);
}

// A block may have fewer threads than there are bins, so these two loop.
__device__ void clearOwnBins(unsigned *own)
{
    for (unsigned bin = threadIdx.x; bin < BINS; bin += blockDim.x) own[bin] = 0;
    __syncthreads();
}

__device__ void addOwnBins(const unsigned *own, unsigned long long *bins)
{
    __syncthreads();
    for (unsigned bin = threadIdx.x; bin < BINS; bin += blockDim.x)
        if (own[bin] > 0) atomicAdd(&bins[bin], own[bin]);
}

// Each block counts in bins of its own, and adds them to the result at its end.
__global__ void histogramPrivate(const unsigned char *A, size_t n, unsigned long long *bins)
{
    __shared__ unsigned own[BINS];
    clearOwnBins(own);
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(&own[A[i]], 1);
    addOwnBins(own, bins);
}

// Fewer blocks, each with many more bytes, so that the clearing and the adding become rare.
__global__ void histogramCoarse(const unsigned char *A, size_t n, unsigned long long *bins)
{
    __shared__ unsigned own[BINS];
    clearOwnBins(own);
    size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        atomicAdd(&own[A[i]], 1);
    addOwnBins(own, bins);
}

static const char usage[] =
    "Counts bytes into 256 bins, in three steps.\n"
    "defaults: --n 2^26 --block 256 --seed 1 --repeat 5 --device 0\n"
    "example:  --data same\n" DATA_OPTION "recorded: ch07_atomics/README.md#the-histogram\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.hostBytesEach = lab.deviceBytesEach = 1;
    lab.emulatorElements = PRIMER_EMULATOR_SUM_ELEMENTS;
    Options options = startLab(argc, argv, &lab);
    size_t n = options.n;
    const struct {
        const char *name;
        void (*kernel)(const unsigned char *A, size_t n, unsigned long long *bins);
        size_t bytesEach; // for a thread
    } steps[] = {{"histogramGlobal", histogramGlobal, 1},
                 {"histogramPrivate", histogramPrivate, 1},
                 {"histogramCoarse", histogramCoarse, 128}};

    unsigned char *h_A = (unsigned char *)hostMalloc(n), *d_A;
    unsigned long long hostRef[BINS], gpuRef[BINS], *d_bins;
    CHECK(cudaMalloc(&d_A, n));
    CHECK(cudaMalloc(&d_bins, sizeof gpuRef));

    bool verified = true;
    for (int kind = 0; kind < KINDS_OF_BYTES; kind++) {
        // 1. The input, on the host and on the device.
        if (!isDataWanted(&options, kind)) continue;
        initialBytes(h_A, n, kind);
        histogramOnHost(h_A, n, hostRef);
        CHECK(cudaMemcpy(d_A, h_A, n, cudaMemcpyHostToDevice));

        for (int b = 0; b < options.blockCount; b++)
            for (int s = 0; s < COUNT_OF(steps); s++) {
                // 2. Launch. The blocks add to the bins, so those must start at zero.
                dim3 block = options.block[b], grid(blocksFor(n, steps[s].bytesEach * block.x));
                Timing timing;
                TIME_ON_GPU(&timing, &options) {
                    CHECK(cudaMemsetAsync(d_bins, 0, sizeof gpuRef));
                    steps[s].kernel<<<grid, block>>>(d_A, n, d_bins);
                    CHECK(cudaGetLastError());
                }

                // 3. Copy back and compare.
                CHECK(cudaMemcpy(gpuRef, d_bins, sizeof gpuRef, cudaMemcpyDeviceToHost));
                bool same = checkIntegers(hostRef, gpuRef, BINS);
                verified &=
                    reportHistogram(&options, steps[s].name, kind, grid, block, timing, same);
            }
    }

    // 4. Release.
    CHECK(cudaFree(d_A));
    CHECK(cudaFree(d_bins));
    free(h_A);
    return endLab(&options, verified);
}
