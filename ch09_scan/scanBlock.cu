// Running totals: out[i] = in[0] + ... + in[i]. Three ways to scan one block's tile; the third, and
// the two kernels that join the tiles, are in threeKernels.h.
//
// Try:    scanBlock --block 128 --block 1024
// Notice: the kernel with the fewest additions is not the fastest.
#include "../common/lab.h"
#include "support/answers.h"
#include "threeKernels.h"

// In each round, every element adds the one that lies `stride` places before it.
__global__ void scanByDoubling(const unsigned *in, unsigned *out, unsigned *totals, size_t n)
{
    __shared__ unsigned tile[1024];
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    unsigned tid = threadIdx.x, sum = i < n ? in[i] : 0;
    for (unsigned stride = 1; stride < blockDim.x; stride *= 2) {
        tile[tid] = sum;
        __syncthreads(); // all have written
        if (tid >= stride) sum += tile[tid - stride];
        __syncthreads(); // all have read
    }
    if (i < n) out[i] = sum;
    if (tid == blockDim.x - 1) totals[blockIdx.x] = sum;
}

// Up a tree, as in a reduction; then down again, to fill in the elements that it left out.
__global__ void scanByTree(const unsigned *in, unsigned *out, unsigned *totals, size_t n)
{
    __shared__ unsigned tile[1024];
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    unsigned tid = threadIdx.x;
    tile[tid] = i < n ? in[i] : 0;
    __syncthreads();
    for (unsigned stride = 1; stride < blockDim.x; stride *= 2) {
        unsigned last = 2 * stride * (tid + 1) - 1;
        if (last < blockDim.x) tile[last] += tile[last - stride];
        __syncthreads();
    }
    for (unsigned stride = blockDim.x / 4; stride > 0; stride /= 2) {
        unsigned last = 2 * stride * (tid + 1) - 1;
        if (last + stride < blockDim.x) tile[last + stride] += tile[last];
        __syncthreads();
    }
    if (i < n) out[i] = tile[tid];
    if (tid == blockDim.x - 1) totals[blockIdx.x] = tile[tid];
}

static const char usage[] =
    "Works out running totals in three kernels, with three ways to scan a tile.\n"
    "defaults: --n 2^26 --block 512 --seed 1 --repeat 11 --device 0\n"
    "example:  --block 128 --block 1024\n"
    "recorded: ch09_scan/README.md#across-blocks\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.hostBytesEach = 3 * sizeof(unsigned);
    lab.deviceBytesEach = 2 * sizeof(unsigned) + 1;
    lab.emulatorElements = PRIMER_EMULATOR_SUM_ELEMENTS;
    lab.halvesBlocks = true;
    Options options = startLab(argc, argv, &lab);
    size_t n = options.n, bytes = n * sizeof(unsigned);
    const struct {
        const char *name;
        ScanOfTiles *kernel;
    } steps[] = {{"scanByDoubling", scanByDoubling},
                 {"scanByTree", scanByTree},
                 {"scanByShuffles", scanByShuffles}};

    // 1. The input and the expected answer. The smallest block has 32 threads.
    unsigned *h_in = (unsigned *)hostMalloc(bytes), *hostRef = (unsigned *)hostMalloc(bytes);
    unsigned *gpuRef = (unsigned *)hostMalloc(bytes), *d_in, *d_out, *d_totals;
    initialBits(h_in, n);
    scanOnHost(h_in, hostRef, n);
    CHECK(cudaMalloc(&d_in, bytes));
    CHECK(cudaMalloc(&d_out, bytes));
    CHECK(cudaMalloc(&d_totals, blocksFor(n, 32) * sizeof(unsigned)));
    CHECK(cudaMemcpy(d_in, h_in, bytes, cudaMemcpyHostToDevice));

    bool verified = true;
    for (int b = 0; b < options.blockCount; b++)
        for (int s = 0; s < COUNT_OF(steps); s++) {
            // 2. Launch all three kernels, with rubbish in the output.
            dim3 block = options.block[b], grid(blocksFor(n, block.x));
            CHECK(cudaMemset(d_out, 0xFF, bytes));
            CHECK(cudaMemset(d_totals, 0xFF, grid.x * sizeof(unsigned)));
            Timing timing;
            TIME_ON_GPU(&timing, &options)
                scanArray(steps[s].kernel, d_in, d_out, d_totals, n, block.x);

            // 3. Copy back and compare.
            CHECK(cudaMemcpy(gpuRef, d_out, bytes, cudaMemcpyDeviceToHost));
            bool same = checkIntegers(hostRef, gpuRef, n);
            verified &= reportStep(&options, steps[s].name, grid, block, timing, 2 * bytes, same);
        }

    // 4. Release.
    CHECK(cudaFree(d_in));
    CHECK(cudaFree(d_out));
    CHECK(cudaFree(d_totals));
    free(h_in);
    free(hostRef);
    free(gpuRef);
    return endLab(&options, verified);
}
