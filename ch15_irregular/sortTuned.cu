// Lesson 11's radix sort, with one pass over the keys for each digit.
//
//   sort/digits.h    counts all the digits beforehand
//   sort/onesweep.h  one pass
//   sort/passes.h    the launches
//
// Try:    radixSort --n 2^24, and then sortTuned --n 2^24
// Notice: they make the same four passes, but these write whole sectors.
#include "sort/passes.h"
#include "support/keys.h"

static const char usage[] =
    "Sorts 32-bit keys, with one reading and one writing for each byte.\n"
    "defaults: --n 2^24 --seed 1 --repeat 11 --device 0\n"
    "example:  --n 2^28\n" KEYS_OPTION "recorded: ch15_irregular/sorting.md#the-tuned-radix-sort\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.hostBytesEach = 3 * sizeof(unsigned);
    lab.deviceBytesEach = 3 * sizeof(unsigned) + 1;
    lab.emulatorElements = 1 << 15;
    lab.countsIn32Bits = true;
    Options options = startLab(argc, argv, &lab);
    size_t n = options.n, bytes = n * sizeof(unsigned);

    // 1. The keys and the expected answer.
    unsigned *h_keys = (unsigned *)hostMalloc(bytes), *hostRef = (unsigned *)hostMalloc(bytes);
    unsigned *gpuRef = (unsigned *)hostMalloc(bytes), *d_keys, *d_sorted, *d_spare, *d_scratch;
    initialKeys(&options, h_keys);
    sortOnHost(h_keys, hostRef, gpuRef, n);
    CHECK(cudaMalloc(&d_keys, bytes));
    CHECK(cudaMalloc(&d_sorted, bytes));
    CHECK(cudaMalloc(&d_spare, bytes));
    CHECK(cudaMalloc(&d_scratch, sortScratchBytes(n)));
    CHECK(cudaMemcpy(d_keys, h_keys, bytes, cudaMemcpyHostToDevice));

    // 2. Sort, with rubbish in the output.
    CHECK(cudaMemset(d_sorted, 0xAB, bytes));
    Timing timing;
    TIME_ON_GPU(&timing, &options)
        sortTuned(d_sorted, d_spare, d_scratch, d_keys, n, options.device);

    // 3. Copy back and compare.
    CHECK(cudaMemcpy(gpuRef, d_sorted, bytes, cudaMemcpyDeviceToHost));
    bool verified =
        reportStep(&options, "sortTuned", dim3(blocksFor(n, SORT_TILE)), dim3(SORT_THREADS), timing,
                   2 * bytes, checkIntegers(hostRef, gpuRef, n));

    // 4. Release.
    CHECK(cudaFree(d_keys));
    CHECK(cudaFree(d_sorted));
    CHECK(cudaFree(d_spare));
    CHECK(cudaFree(d_scratch));
    free(h_keys);
    free(hostRef);
    free(gpuRef);
    return endLab(&options, verified);
}
