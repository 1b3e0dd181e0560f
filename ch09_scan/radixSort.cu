// Sorts 32-bit keys with no comparisons. Each pass puts them in the order of a few of their bits,
// the lowest first: count, scan the counts, and move.
//
// Try:    radixSort --n 2^20
// Notice: a wider digit means fewer passes, but each pass scatters its writes more widely.
#include "../common/lab.h"
#include "support/answers.h"
#include "threeKernels.h"

enum { THREADS = 512, WARPS = THREADS / 32, MOST_DIGITS = 256 };

// The counts lie digit by digit, and block by block within a digit, just as the keys will.
__global__ void countDigits(const unsigned *keys, unsigned *counts, size_t n, int shift, int bits)
{
    __shared__ unsigned own[MOST_DIGITS];
    size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    unsigned digits = 1u << bits, tid = threadIdx.x;
    if (tid < digits) own[tid] = 0;
    __syncthreads();
    if (i < n) atomicAdd(&own[(keys[i] >> shift) & (digits - 1)], 1);
    __syncthreads();
    if (tid < digits) counts[(size_t)tid * gridDim.x + blockIdx.x] = own[tid];
}

// The lanes that have a key with the same digit: those that agree with this one in every bit.
__device__ unsigned lanesLikeMine(bool hasKey, unsigned digit, int bits)
{
    unsigned alike = __ballot_sync(0xFFFFFFFF, hasKey);
    for (int bit = 0; bit < bits; bit++) {
        bool isSet = (digit >> bit) & 1;
        unsigned set = __ballot_sync(0xFFFFFFFF, isSet);
        alike &= isSet ? set : ~set;
    }
    return alike;
}

// A key goes behind those with a lower digit, and behind the earlier keys with its own.
__global__ void moveKeys(const unsigned *in, unsigned *out, const unsigned *countsThrough, size_t n,
                         int shift, int bits)
{
    __shared__ unsigned inWarp[MOST_DIGITS][WARPS + 1];
    size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    unsigned digits = 1u << bits, lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    for (unsigned d = lane; d < digits; d += 32) inWarp[d][warp] = 0;
    __syncwarp();

    unsigned key = i < n ? in[i] : 0, digit = (key >> shift) & (digits - 1);
    unsigned alike = lanesLikeMine(i < n, digit, bits);
    unsigned place = __popc(alike & ((1u << lane) - 1)); // earlier in this warp
    if (i < n && place == 0) inWarp[digit][warp] = __popc(alike);
    __syncthreads();
    for (unsigned w = 0; w < warp; w++) place += inWarp[digit][w]; // in earlier warps
    size_t slot = (size_t)digit * gridDim.x + blockIdx.x;
    if (slot > 0) place += countsThrough[slot - 1]; // lower digits, and earlier blocks
    if (i < n) out[place] = key;
}

// The passes go back and forth between two arrays. Their number is even, so the last fills
// `sorted`.
static void sortKeys(const unsigned *d_keys, unsigned *d_sorted, unsigned *d_spare,
                     unsigned *d_counts, size_t n, int bits)
{
    unsigned blocks = blocksFor(n, THREADS);
    size_t counts = (size_t)blocks << bits;
    const unsigned *from = d_keys;
    for (int shift = 0; shift < 32; shift += bits) {
        unsigned *to = from == d_spare ? d_sorted : d_spare;
        countDigits<<<blocks, THREADS>>>(from, d_counts, n, shift, bits);
        scanArray(scanByShuffles, d_counts, d_counts, d_counts + counts, counts, THREADS);
        moveKeys<<<blocks, THREADS>>>(from, to, d_counts, n, shift, bits);
        CHECK(cudaGetLastError());
        from = to;
    }
}

static const char usage[] = "Sorts 32-bit keys, with digits of 1, 2, 4 and 8 bits.\n"
                            "defaults: --n 2^24 --seed 1 --repeat 5 --device 0\n"
                            "example:  --n 2^20\n"
                            "recorded: ch09_scan/README.md#sorting\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.hostBytesEach = 3 * sizeof(unsigned);
    lab.deviceBytesEach = 4 * sizeof(unsigned);
    lab.emulatorElements = 1 << 15;
    lab.countsIn32Bits = true;
    Options options = startLab(argc, argv, &lab);
    size_t n = options.n, bytes = n * sizeof(unsigned);
    dim3 block(THREADS), grid(blocksFor(n, THREADS));

    // 1. The keys and the expected answer. The counts are followed by the totals of their scan.
    unsigned *h_keys = (unsigned *)hostMalloc(bytes), *hostRef = (unsigned *)hostMalloc(bytes);
    unsigned *gpuRef = (unsigned *)hostMalloc(bytes), *d_keys, *d_sorted, *d_spare, *d_counts;
    initialBits(h_keys, n);
    sortOnHost(h_keys, hostRef, gpuRef, n);
    CHECK(cudaMalloc(&d_keys, bytes));
    CHECK(cudaMalloc(&d_sorted, bytes));
    CHECK(cudaMalloc(&d_spare, bytes));
    CHECK(cudaMalloc(&d_counts, sizeof(unsigned) * grid.x * (MOST_DIGITS + 1)));
    CHECK(cudaMemcpy(d_keys, h_keys, bytes, cudaMemcpyHostToDevice));

    bool verified = true;
    for (int bits = 1; bits <= 8; bits *= 2) {
        // 2. Sort, with rubbish in the output.
        CHECK(cudaMemset(d_sorted, 0xFF, bytes));
        CHECK(cudaMemset(d_spare, 0xFF, bytes));
        Timing timing;
        TIME_ON_GPU(&timing, &options) sortKeys(d_keys, d_sorted, d_spare, d_counts, n, bits);

        // 3. Copy back and compare.
        CHECK(cudaMemcpy(gpuRef, d_sorted, bytes, cudaMemcpyDeviceToHost));
        verified &= reportStep(&options, shortText("radixSort%dBit", bits).text, grid, block,
                               timing, 2 * bytes, checkIntegers(hostRef, gpuRef, n));
    }

    // 4. Release.
    CHECK(cudaFree(d_keys));
    CHECK(cudaFree(d_sorted));
    CHECK(cudaFree(d_spare));
    CHECK(cudaFree(d_counts));
    free(h_keys);
    free(hostRef);
    free(gpuRef);
    return endLab(&options, verified);
}
