// Keeps the elements that are over a threshold, in their order and with no gaps. A scan tells each
// of them where to go.
//
// Try:    compact --block 128 --block 1024
// Notice: it is cheaper to test each element twice than to store the outcome.
#include "../common/lab.h"
#include "support/answers.h"
#include "threeKernels.h"

#define THRESHOLD 0.5f

// With an array of positions: mark, scan the marks, and move.
__global__ void markKept(const float *in, unsigned *marks, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) marks[i] = in[i] > THRESHOLD;
}

__global__ void moveKept(const float *in, float *out, const unsigned *keptThrough, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && in[i] > THRESHOLD) out[keptThrough[i] - 1] = in[i];
}

// Without one: count in each tile, scan the counts, and scan each tile as it is moved.
__global__ void countKept(const float *in, unsigned *totals, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    int count = __syncthreads_count(i < n && in[i] > THRESHOLD);
    if (threadIdx.x == 0) totals[blockIdx.x] = count;
}

__global__ void scanAndMoveKept(const float *in, float *out, const unsigned *totals, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    float value = i < n ? in[i] : THRESHOLD;
    unsigned before = blockIdx.x > 0 ? totals[blockIdx.x - 1] : 0;
    unsigned keptThrough = before + blockScan(value > THRESHOLD);
    if (value > THRESHOLD) out[keptThrough - 1] = value;
}

static const char usage[] = "Keeps the elements over 0.5, in order, with a scan.\n"
                            "defaults: --n 2^26 --block 512 --seed 1 --repeat 11 --device 0\n"
                            "example:  --block 128 --block 1024\n"
                            "recorded: ch09_scan/README.md#compaction\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.hostBytesEach = 3 * sizeof(float);
    lab.deviceBytesEach = 3 * sizeof(float) + 1;
    lab.emulatorElements = PRIMER_EMULATOR_SUM_ELEMENTS;
    lab.halvesBlocks = lab.countsIn32Bits = true;
    Options options = startLab(argc, argv, &lab);
    size_t n = options.n, bytes = n * sizeof(float);

    // 1. The input and the expected answer. All the elements might be kept.
    float *h_in = (float *)hostMalloc(bytes), *hostRef = (float *)hostMalloc(bytes);
    float *gpuRef = (float *)hostMalloc(bytes), *d_in, *d_out;
    unsigned *d_marks, *d_totals;
    initialData(h_in, n);
    unsigned expected = (unsigned)compactOnHost(h_in, hostRef, n, THRESHOLD), kept;
    CHECK(cudaMalloc(&d_in, bytes));
    CHECK(cudaMalloc(&d_out, bytes));
    CHECK(cudaMalloc(&d_marks, n * sizeof(unsigned)));
    CHECK(cudaMalloc(&d_totals, blocksFor(n, 32) * sizeof(unsigned)));
    CHECK(cudaMemcpy(d_in, h_in, bytes, cudaMemcpyHostToDevice));

    bool verified = true;
    for (int b = 0; b < options.blockCount; b++)
        for (int fused = 0; fused < 2; fused++) {
            // 2. Launch, with NaN in the output.
            dim3 block = options.block[b], grid(blocksFor(n, block.x));
            CHECK(cudaMemset(d_out, 0xFF, bytes));
            Timing timing;
            TIME_ON_GPU(&timing, &options) {
                if (fused) {
                    countKept<<<grid, block>>>(d_in, d_totals, n);
                    scanTotals<<<1, 1024>>>(d_totals, grid.x);
                    scanAndMoveKept<<<grid, block>>>(d_in, d_out, d_totals, n);
                } else {
                    markKept<<<grid, block>>>(d_in, d_marks, n);
                    scanArray(scanByShuffles, d_marks, d_marks, d_totals, n, block.x);
                    moveKept<<<grid, block>>>(d_in, d_out, d_marks, n);
                }
                CHECK(cudaGetLastError());
            }

            // 3. The last total says how many were kept. Copy those back, and compare.
            CHECK(cudaMemcpy(&kept, d_totals + grid.x - 1, sizeof kept, cudaMemcpyDeviceToHost));
            size_t keptBytes = expected * sizeof(float);
            CHECK(cudaMemcpy(gpuRef, d_out, keptBytes, cudaMemcpyDeviceToHost));
            bool same = checkIntegers(&expected, &kept, 1) && checkResult(hostRef, gpuRef, kept);
            verified &= reportStep(&options, fused ? "compactFused" : "compactByMarks", grid, block,
                                   timing, bytes + keptBytes, same);
        }

    // 4. Release.
    CHECK(cudaFree(d_in));
    CHECK(cudaFree(d_out));
    CHECK(cudaFree(d_marks));
    CHECK(cudaFree(d_totals));
    free(h_in);
    free(hostRef);
    free(gpuRef);
    return endLab(&options, verified);
}
