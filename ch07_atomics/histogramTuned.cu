// The histogram at the speed of memory, whatever the data.
//
// Try:    histogramTuned --n 2^30
// Notice: all three kinds of data take the same time.
#include "../common/lab.h"
#include "support/bytes.h"

enum { LOADS = 4 }; // of 16 bytes each, by every thread

__device__ void countFourBytes(unsigned word, unsigned own[BINS][32])
{
    for (int shift = 0; shift < 32; shift += 8)
        atomicAdd(&own[(word >> shift) & 0xFF][threadIdx.x % 32], 1);
}

__global__ void __launch_bounds__(1024)
    histogramTuned(const unsigned char *A, size_t n, unsigned long long *bins)
{
    // 1. Each lane has a column of its own, which lies in one bank. So no two lanes of a warp ever
    //    want the same bank, whatever their bytes are.
    __shared__ unsigned own[BINS][32];
    unsigned lane = threadIdx.x % 32;
    for (unsigned bin = threadIdx.x / 32; bin < BINS; bin += blockDim.x / 32) own[bin][lane] = 0;
    __syncthreads();

    // 2. A grid-stride loop, with 64 bytes in flight for each thread.
    size_t perBlock = (size_t)blockDim.x * LOADS, stride = gridDim.x * perBlock;
    for (size_t first = blockIdx.x * perBlock + threadIdx.x; first < n / 16; first += stride) {
        uint4 loaded[LOADS];
        size_t i = first;
        for (int k = 0; k < LOADS; k++, i += blockDim.x)
            loaded[k] = i < n / 16 ? ((const uint4 *)A)[i] : make_uint4(0, 0, 0, 0);
        i = first;
        for (int k = 0; k < LOADS && i < n / 16; k++, i += blockDim.x) {
            countFourBytes(loaded[k].x, own);
            countFourBytes(loaded[k].y, own);
            countFourBytes(loaded[k].z, own);
            countFourBytes(loaded[k].w, own);
        }
    }

    // 3. The last one to fifteen bytes fill no uint4.
    if (blockIdx.x == 0 && threadIdx.x < n % 16) atomicAdd(&own[A[n - 1 - threadIdx.x]][lane], 1);
    __syncthreads();

    // 4. A thread adds up one bin's 32 counts. Each lane starts in its own bank.
    for (unsigned bin = threadIdx.x; bin < BINS; bin += blockDim.x) {
        unsigned long long count = 0;
        for (unsigned k = 0; k < 32; k++) count += own[bin][(lane + k) % 32];
        if (count > 0) atomicAdd(&bins[bin], count);
    }
}

// Each block clears and adds up 32 KiB, so launch no more than the GPU holds at once.
static dim3 gridForHistogram(dim3 block, size_t n, int device)
{
    int blocksPerSm, sms;
    CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocksPerSm, histogramTuned, block.x, 0));
    CHECK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, device));
    unsigned most = blocksPerSm * sms, enough = blocksFor(n, (size_t)16 * LOADS * block.x);
    return enough < most ? enough : most;
}

static const char usage[] =
    "Counts bytes into 256 bins at the speed of memory.\n"
    "defaults: --n 2^27 --block 1024 --seed 1 --repeat 11 --device 0\n"
    "example:  --n 2^30\n" DATA_OPTION "recorded: ch07_atomics/README.md#at-the-speed-of-memory\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.hostBytesEach = lab.deviceBytesEach = 1;
    lab.halvesBlocks = true;
    Options options = startLab(argc, argv, &lab);
    size_t n = options.n;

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

        for (int b = 0; b < options.blockCount; b++) {
            // 2. Launch. The blocks add to the bins, so those must start at zero.
            dim3 block = options.block[b], grid = gridForHistogram(block, n, options.device);
            Timing timing;
            TIME_ON_GPU(&timing, &options) {
                CHECK(cudaMemsetAsync(d_bins, 0, sizeof gpuRef));
                histogramTuned<<<grid, block>>>(d_A, n, d_bins);
                CHECK(cudaGetLastError());
            }

            // 3. Copy back and compare.
            CHECK(cudaMemcpy(gpuRef, d_bins, sizeof gpuRef, cudaMemcpyDeviceToHost));
            bool same = checkIntegers(hostRef, gpuRef, BINS);
            verified &=
                reportHistogram(&options, "histogramTuned", kind, grid, block, timing, same);
        }
    }

    // 4. Release.
    CHECK(cudaFree(d_A));
    CHECK(cudaFree(d_bins));
    free(h_A);
    return endLab(&options, verified);
}
