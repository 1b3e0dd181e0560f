// Merges two sorted arrays, and then sorts by merging.
//
//   1  merge/path.h   each key finds its place by a search
//   2  merge/path.h   each thread finds its share of the result by a search
//   3  merge/tiles.h  so does each block, whose keys go through shared memory
//      merge/sort.h   a sort, from step 3
//
// Try:    merge --data few, and then --data rising --first 1000
// Notice: the last step takes the same time, however the keys are spread over the two arrays.
#include "merge/sort.h"
#include "support/keys.h"

static const char usage[] =
    "Merges two sorted arrays of --n keys in all, in three steps, and then sorts them by merging.\n"
    "defaults: --n 2^26 --seed 1 --repeat 11 --device 0\n"
    "example:  --n 1000 --first 10\n"
    "option:   --first N  the keys in the first array [half]\n" KEYS_OPTION
    "recorded: ch15_irregular/sorting.md#tiles\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.hostBytesEach = lab.deviceBytesEach = 4 * sizeof(unsigned);
    lab.emulatorElements = 1 << 15;
    lab.countsIn32Bits = true;
    Options options = startLab(argc, argv, &lab);
    size_t n = options.n, bytes = n * sizeof(unsigned);
    const char *given = extraOption(&options, "--first");
    unsigned aCount = given ? countOrFail("--first", given, 0, n) : n / 2, bCount = n - aCount;

    // 1. The keys; the same as two sorted arrays, one behind the other; and all of them in order.
    unsigned *h_keys = (unsigned *)hostMalloc(bytes), *h_runs = (unsigned *)hostMalloc(bytes);
    unsigned *hostRef = (unsigned *)hostMalloc(bytes), *gpuRef = (unsigned *)hostMalloc(bytes);
    initialKeys(&options, h_keys);
    sortOnHost(h_keys, h_runs, gpuRef, aCount);
    sortOnHost(h_keys + aCount, h_runs + aCount, gpuRef, bCount);
    sortOnHost(h_keys, hostRef, gpuRef, n);
    unsigned *d_in, *d_out, *d_spare, *d_splits, tiles = blocksFor(n, MERGE_TILE);
    CHECK(cudaMalloc(&d_in, bytes));
    CHECK(cudaMalloc(&d_out, bytes));
    CHECK(cudaMalloc(&d_spare, bytes));
    CHECK(cudaMalloc(&d_splits, tiles * sizeof(unsigned)));

    const char *const names[] = {"mergeByRank", "mergeByPath", "mergeTuned", "mergeSort"};
    bool verified = true;
    for (int step = 0; step < COUNT_OF(names); step++) {
        // 2. Launch, with rubbish in the output.
        dim3 block(MERGE_THREADS), grid(step == 0 ? blocksFor(n, MERGE_THREADS) : tiles);
        CHECK(cudaMemcpy(d_in, step < 3 ? h_runs : h_keys, bytes, cudaMemcpyHostToDevice));
        CHECK(cudaMemset(d_out, 0xAB, bytes));
        Timing timing;
        TIME_ON_GPU(&timing, &options) {
            if (step == 0) mergeByRank<<<grid, block>>>(d_in, aCount, d_in + aCount, bCount, d_out);
            if (step == 1) mergeByPath<<<grid, block>>>(d_in, aCount, d_in + aCount, bCount, d_out);
            if (step == 2) mergeRuns(d_out, d_splits, {d_in, n, aCount, n});
            if (step == 3) mergeSort(d_out, d_spare, d_splits, d_in, n);
            CHECK(cudaGetLastError());
        }

        // 3. Copy back and compare.
        CHECK(cudaMemcpy(gpuRef, d_out, bytes, cudaMemcpyDeviceToHost));
        verified &= reportStep(&options, names[step], grid, block, timing, 2 * bytes,
                               checkIntegers(hostRef, gpuRef, n));
    }

    // 4. Release.
    CHECK(cudaFree(d_in));
    CHECK(cudaFree(d_out));
    CHECK(cudaFree(d_spare));
    CHECK(cudaFree(d_splits));
    free(h_keys);
    free(h_runs);
    free(hostRef);
    free(gpuRef);
    return endLab(&options, verified);
}
