// The same floats, added up in three orders, give three sums.
//
// Try:    floatSum --n 2^26 --stall
// Notice: a running total stops growing at 16777216. The pairwise sum does not.
#include "../common/lab.h"
#include "support/sumReport.h"

enum { THREADS = 256 };

// One thread, from left to right, as a CPU's loop does it.
__global__ void sumInOrder(const float *A, size_t n, float *total)
{
    float sum = 0;
    for (size_t i = 0; i < n; i++) sum += A[i];
    *total = sum;
}

// A running total too, in whatever order the threads arrive.
__global__ void sumWithAtomics(const float *A, size_t n, float *total)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(total, A[i]);
}

// A tree in each block. The host launches it again on the blocks' sums, until one is left.
__global__ void sumPairwise(const float *A, size_t n, float *ofBlock)
{
    __shared__ float part[THREADS];
    size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    part[threadIdx.x] = i < n ? A[i] : 0;
    for (unsigned stride = THREADS / 2; stride > 0; stride /= 2) {
        __syncthreads();
        if (threadIdx.x < stride) part[threadIdx.x] += part[threadIdx.x + stride];
    }
    if (threadIdx.x == 0) ofBlock[blockIdx.x] = part[0];
}

// x * x - y, with the product rounded and with the product kept whole.
__global__ void roundBothWays(float x, float y, float *results)
{
    results[0] = __fmul_rn(x, x) - y; // nvcc never fuses this product
    results[1] = fmaf(x, x, -y);
}

static float fetch(const float *d_value)
{
    float value;
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&value, d_value, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

static const char usage[] =
    "Adds up floats in several orders, and judges each by its own tolerance.\n"
    "defaults: --n 2^20 --seed 1 --device 0\n"
    "example:  --n 2^26 --stall\n"
    "option:   --stall  keep running totals past 2^23 elements: wrong on purpose\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.hostBytesEach = sizeof(float);
    lab.deviceBytesEach = sizeof(float) + 1;
    Options options = startLab(argc, argv, &lab);
    size_t n = options.n, bytes = n * sizeof(float);
    unsigned blocks = blocksFor(n, THREADS);

    // 1. The input, its sum in double precision, and room for every level of the tree.
    float *h_A = (float *)hostMalloc(bytes), *d_A, *d_sums;
    initialData(h_A, n);
    double exact = sumInDouble(h_A, n);
    CHECK(cudaMalloc(&d_A, bytes));
    CHECK(cudaMalloc(&d_sums, 2 * sizeof(float) * blocks));
    CHECK(cudaMemcpy(d_A, h_A, bytes, cudaMemcpyHostToDevice));

    // 2. A rounding is off by at most 2^-24 of its result. A running total has n of them, but they
    //    point both ways, so their sum grows only with the square root of n.
    const double rounding = 1.0 / (1 << 24);
    bool verified = true;
    if (runsTotals(&options)) {
        double tolerance = 4 * sqrt((double)n) * rounding;
        sumInOrder<<<1, 1>>>(d_A, n, d_sums);
        verified &= reportSum(&options, "sumInOrder", fetch(d_sums), exact, tolerance);
        for (int run = 0; run < 2; run++) {
            CHECK(cudaMemset(d_sums, 0, sizeof(float)));
            sumWithAtomics<<<blocks, THREADS>>>(d_A, n, d_sums);
            verified &= reportSum(&options, "sumWithAtomics", fetch(d_sums), exact, tolerance);
        }
    }

    // 3. In a tree, each element goes through only log2(n) roundings.
    sumPairwise<<<blocks, THREADS>>>(d_A, n, d_sums);
    float *d_level = d_sums;
    for (unsigned count = blocks; count > 1; d_level += count, count = blocksFor(count, THREADS))
        sumPairwise<<<blocksFor(count, THREADS), THREADS>>>(d_level, count, d_level + count);
    double tolerance = ceil(log2((double)n)) * rounding;
    verified &= reportSum(&options, "sumPairwise", fetch(d_level), exact, tolerance);

    // 4. One rounding against two.
    float x = 1 + 1.0f / 4096, y = 1 + 1.0f / 2048;
    roundBothWays<<<1, 1>>>(x, y, d_sums);
    verified &= reportRoundings(x, y, fetch(d_sums), fetch(d_sums + 1));

    // 5. Release.
    CHECK(cudaFree(d_A));
    CHECK(cudaFree(d_sums));
    free(h_A);
    return endLab(&options, verified);
}
