// A sparse matrix times a vector, with three ways to share out the work.
//
//   1  sparse/byRows.h       a thread to a row
//   2  sparse/byRows.h       a warp to a row
//   3  sparse/equalShares.h  an equal share of the entries to each block
//
// Try:    sparseProduct --data stencil, and then --data skewed
// Notice: the simplest kernel wins on the first, and is hundreds of times slower on the second.
#include "sparse/byRows.h"
#include "sparse/equalShares.h"
#include "support/answers.h"
#include "support/sparseLabs.h"

static const char usage[] = "Multiplies a sparse matrix by a vector, in three ways.\n"
                            "defaults: --n 2^26 --seed 1 --repeat 5 --device 0\n"
                            "example:  --data stencil --n 2^20\n" MATRIX_OPTIONS
                            "recorded: ch15_irregular/README.md#equal-shares\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    Options options = startLab(argc, argv, &lab);

    // 1. The matrix and the vector, on both sides.
    Csr A = chooseMatrix(&options), d_A = A;
    size_t bytesX = A.cols * sizeof(float), bytesY = A.rows * sizeof(float);
    float *h_x = (float *)hostMalloc(bytesX), *gpuRef = (float *)hostMalloc(bytesY), *d_y;
    initialVector(h_x, A.cols);
    d_A.rowStarts = (int *)copyToDevice(A.rowStarts, (A.rows + 1) * sizeof(int));
    d_A.columns = (int *)copyToDevice(A.columns, A.entries * sizeof(int));
    d_A.values = (float *)copyToDevice(A.values, A.entries * sizeof(float));
    float *d_x = (float *)copyToDevice(h_x, bytesX);
    CHECK(cudaMalloc(&d_y, bytesY));
    Shares shares = planShares(d_A);

    const char *const names[] = {"threadToRow", "warpToRow", "equalShares"};
    bool verified = true;
    for (int step = 0; step < COUNT_OF(names); step++) {
        // 2. Launch, with NaN in the output.
        CHECK(cudaMemset(d_y, 0xFF, bytesY));
        Timing timing;
        TIME_ON_GPU(&timing, &options) {
            if (step == 0)
                threadToRow<<<blocksFor(A.rows, 256), 256>>>(d_y, d_A.rowStarts, d_A.columns,
                                                             d_A.values, d_x, A.rows);
            if (step == 1)
                warpToRow<<<blocksFor(A.rows, 8), 256>>>(d_y, d_A.rowStarts, d_A.columns,
                                                         d_A.values, d_x, A.rows);
            if (step == 2) multiplyInShares(d_y, d_A, d_x, shares);
            CHECK(cudaGetLastError());
        }

        // 3. Copy back and compare.
        CHECK(cudaMemcpy(gpuRef, d_y, bytesY, cudaMemcpyDeviceToHost));
        size_t bytes = 8 * (size_t)A.entries + 2 * bytesY + bytesX;
        verified &= reportSparse(&options, A, names[step], timing, bytes,
                                 checkSparseProduct(A, h_x, gpuRef));
    }

    // 4. Release.
    CHECK(cudaFree(d_A.rowStarts));
    CHECK(cudaFree(d_A.columns));
    CHECK(cudaFree(d_A.values));
    CHECK(cudaFree(d_x));
    CHECK(cudaFree(d_y));
    freeShares(shares);
    freeCsr(A);
    free(h_x);
    free(gpuRef);
    return endLab(&options, verified);
}
