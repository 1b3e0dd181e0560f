// The course's jobs again, each in a few lines of Thrust, CUB or cuBLAS. By hand, nvcc needs
// -lcublas.
//
// Try:    libraries
// Notice: the same sum of squares takes much longer in two calls than in one.
#include "support/jobs.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>

namespace cg = cooperative_groups;

// A functor is a struct that can be called. Thrust writes its call into a kernel of its own.
struct Square {
    __host__ __device__ unsigned operator()(unsigned value) const { return value * value; }
};

struct IsBelow {
    unsigned limit;
    __host__ __device__ bool operator()(unsigned value) const { return value < limit; }
};

// Each job returns its count or its sum, if it has one.
static unsigned squaresInTwoCalls(Arrays d)
{
    thrust::transform(thrust::device, d.in, d.in + d.n, d.out, Square());
    return thrust::reduce(thrust::device, d.out, d.out + d.n, 0u);
}

static unsigned squaresInOneCall(Arrays d)
{
    return thrust::transform_reduce(thrust::device, d.in, d.in + d.n, Square(), 0u,
                                    thrust::plus<unsigned>());
}

__global__ void sumSquares(unsigned *total, const unsigned *in, size_t n)
{
    cg::grid_group grid = cg::this_grid();
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(cg::this_thread_block());
    unsigned sum = 0;
#pragma unroll 4
    for (size_t i = grid.thread_rank(); i < n; i += grid.size()) sum += in[i] * in[i];
    sum = cg::reduce(warp, sum, cg::plus<unsigned>());
    if (warp.thread_rank() == 0) atomicAdd(total, sum);
}

static unsigned squaresByGroups(Arrays d)
{
    unsigned total;
    CHECK(cudaMemsetAsync(d.out, 0, sizeof total));
    sumSquares<<<blocksFor(d.n, 256 * 64), 256>>>(d.out, d.in, d.n);
    CHECK(cudaMemcpy(&total, d.out, sizeof total, cudaMemcpyDeviceToHost));
    return total;
}

static unsigned compact(Arrays d)
{
    unsigned *end = thrust::copy_if(thrust::device, d.in, d.in + d.n, d.out, IsBelow{KEPT_BELOW});
    return (unsigned)(end - d.out);
}

// CUB never allocates. Given no scratch memory, a call only says how much it needs.
static size_t scratchForCub(Arrays d)
{
    size_t forScan, forSort;
    CHECK(cub::DeviceScan::InclusiveSum(NULL, forScan, d.in, d.out, d.n));
    CHECK(cub::DeviceRadixSort::SortKeys(NULL, forSort, d.in, d.out, d.n));
    return forScan > forSort ? forScan : forSort;
}

static unsigned scan(Arrays d)
{
    CHECK(cub::DeviceScan::InclusiveSum(d.scratch, d.scratchBytes, d.in, d.out, d.n));
    return 0;
}

static unsigned sort(Arrays d)
{
    CHECK(cub::DeviceRadixSort::SortKeys(d.scratch, d.scratchBytes, d.in, d.out, d.n));
    return 0;
}

#if __has_include(<cublas_v2.h>) // a toolkit may come without it
#include <cublas_v2.h>

// cuBLAS reads a matrix column by column, and so sees each of ours transposed. The transpose of A B
// is that of B times that of A, so B goes first.
static bool multiply(const Options *options)
{
    Product product = productFor(options);
    int M = product.M, N = product.N, K = product.K;
    float *d_A = newCopy(product.A, (size_t)M * K), *d_B = newCopy(product.B, (size_t)K * N);
    float *d_C = newCopy(NULL, (size_t)M * N);
    const float one = 1, zero = 0;
    cublasHandle_t handle;
    cublasStatus_t status = cublasCreate(&handle);
    if (status != CUBLAS_STATUS_SUCCESS)
        failWith(EXIT_CUDA_ERROR, "cuBLAS did not start: status %d", (int)status);
    Timing timing;
    TIME_ON_GPU(&timing, options) {
        status = cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, N, M, K, &one, d_B, N, d_A, K, &zero,
                             d_C, N);
        if (status != CUBLAS_STATUS_SUCCESS)
            failWith(EXIT_CUDA_ERROR, "cuBLAS failed: status %d", (int)status);
    }
    cublasDestroy(handle);
    CHECK(cudaFree(d_A));
    CHECK(cudaFree(d_B));
    return finishProduct(options, product, d_C, timing);
}
#else
static bool multiply(const Options *)
{
    printNote("the product is left out: this toolkit has no cuBLAS");
    return true;
}
#endif

static const char usage[] =
    "Does the course's jobs with Thrust, CUB, cooperative groups and cuBLAS.\n"
    "defaults: --n 2^26 --seed 1 --repeat 11 --device 0\n"
    "example:  --n 2^16\n"
    "recorded: ch16_toolkit/libraries.md#when-to-write-a-kernel\n";

int main(int argc, char **argv)
{
    const LibraryJob jobs[] = {{"squares, two calls", "Thrust", squaresInTwoCalls, SQUARES},
                               {"squares, one call", "Thrust", squaresInOneCall, SQUARES},
                               {"squares, a kernel", "groups", squaresByGroups, SQUARES},
                               {"compaction", "Thrust", compact, COMPACTION},
                               {"scan", "CUB", scan, SCAN},
                               {"sort", "CUB", sort, SORT}};
    PrimerLab lab = {usage};
    lab.hostBytesEach = lab.deviceBytesEach = 4 * sizeof(unsigned);
    lab.emulatorElements = 1 << 15;
    lab.countsIn32Bits = true;
    Options options = startLab(argc, argv, &lab);
    size_t bytes = options.n * sizeof(unsigned);

    unsigned *h_in = (unsigned *)hostMalloc(bytes);
    initialBits(h_in, options.n);
    Arrays d = {NULL, NULL, (unsigned)options.n, NULL, 0};
    CHECK(cudaMalloc(&d.in, bytes));
    CHECK(cudaMalloc(&d.out, bytes));
    d.scratchBytes = scratchForCub(d);
    CHECK(cudaMalloc(&d.scratch, d.scratchBytes));
    CHECK(cudaMemcpy(d.in, h_in, bytes, cudaMemcpyHostToDevice));

    bool verified = true;
    for (int j = 0; j < COUNT_OF(jobs); j++) {
        unsigned result = 0;
        CHECK(cudaMemset(d.out, 0xAB, bytes));
        Timing timing;
        TIME_ON_GPU(&timing, &options) result = jobs[j].run(d);
        verified &= reportJob(&options, jobs[j].name, jobs[j].library, timing,
                              checkJob(jobs[j].kind, h_in, d, result));
    }
    CHECK(cudaFree(d.in));
    CHECK(cudaFree(d.out));
    CHECK(cudaFree(d.scratch));
    free(h_in);
    verified &= multiply(&options);
    return endLab(&options, verified);
}
