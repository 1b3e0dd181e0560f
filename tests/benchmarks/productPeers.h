// The matrix products, beside cuBLAS. They are timed on numbers with random digits, which make a
// GPU draw the most power, and then checked on whole numbers, as the labs do.
#pragma once

#include "../../ch11_tensor_cores/support/padded.h"
#include "peers.h"

#include <cuda.h>
#include <cuda_pipeline.h>
#include <mma.h>

// The lessons' own files, whose mains are ordinary functions in here.
namespace floats
{
#include "../../ch10_matrix_product/matmulTuned.cu" // NOLINT(bugprone-suspicious-include)

static void run(Job job) { multiply(job.A, job.B, job.C, job.nx, job.ny, job.nk); }
} // namespace floats

namespace tensor
{
#include "../../ch11_tensor_cores/matmulTensor.cu" // NOLINT(bugprone-suspicious-include)

static void run(Job job)
{
    multiplyPipelined((Input *)job.A, (Input *)job.B, job.C, job.nx, job.ny, job.nk, job.device);
}

static const char *whyNot(int device)
{
    return deviceCapability(device) < 70 ? "it needs tensor cores" : NULL;
}
} // namespace tensor

namespace hopper
{
#include "../../ch11_tensor_cores/matmulHopper.cu" // NOLINT(bugprone-suspicious-include)

static void run(Job job)
{
    Matrices m = describeMatrices((Input *)job.A, (Input *)job.B, job.C, job.nx, job.ny, job.nk);
    matmulHopper<<<gridForHopper(&m, job.device), THREADS, sizeof(Shared)>>>(m);
}
} // namespace hopper

static Product productOf(Job job) { return {job.nx, job.ny, job.nk, job.h_A, job.h_B}; }

template <class Number>
static void uploadFactor(float *d_factor, const float *factor, size_t n, Job job)
{
    Number *converted = (Number *)job.hostRef;
    PARALLEL_FOR(n * sizeof *factor)
    for (int64_t i = 0; i < (int64_t)n; i++) converted[i] = factor[i];
    CHECK(cudaMemcpy(d_factor, converted, n * sizeof(Number), cudaMemcpyHostToDevice));
}

template <class Number, bool isWhole> static void prepareFactors(Job job)
{
    size_t sizeA = (size_t)job.ny * job.nk, sizeB = (size_t)job.nk * job.nx;
    if (isWhole) {
        initialFactors(productOf(job), LARGEST_WHOLE_INPUT);
    } else {
        initialData(job.h_A, sizeA);
        initialData(job.h_B, sizeB);
        for (size_t i = 0; i < sizeA; i++) job.h_A[i] = 2 * job.h_A[i] - 1;
        for (size_t i = 0; i < sizeB; i++) job.h_B[i] = 2 * job.h_B[i] - 1;
    }
    uploadFactor<Number>(job.A, job.h_A, sizeA, job);
    uploadFactor<Number>(job.B, job.h_B, sizeB, job);
}

static bool checkMultiplied(Job job)
{
    CHECK(cudaMemcpy(job.gpuRef, job.C, job.n * sizeof(float), cudaMemcpyDeviceToHost));
    return checkProduct(productOf(job), job.gpuRef, job.nx);
}

#ifdef HAVE_CUBLAS
static const float ONE = 1, ZERO = 0;

// A new handle does not use TF32.
static void multiplyWithCublas(Job job)
{
    requireSuccess(cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, job.nx, job.ny, job.nk, &ONE,
                               job.B, job.nx, job.A, job.nk, &ZERO, job.C, job.nx));
}

static void multiplyHalvesWithCublas(Job job)
{
    requireSuccess(cublasGemmEx(cublas, CUBLAS_OP_N, CUBLAS_OP_N, job.nx, job.ny, job.nk, &ONE,
                                job.B, CUDA_R_16F, job.nx, job.A, CUDA_R_16F, job.nk, &ZERO, job.C,
                                CUDA_R_32F, job.nx, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
}
#define AND_CUBLAS(name, run, bytes) {name, run, checkMultiplied, bytes}
#else
#define AND_CUBLAS(name, run, bytes)
#endif

static const Peer MATMUL_PEERS[] = {{"matmulTuned", floats::run, checkMultiplied, 12},
                                    AND_CUBLAS("cublasSgemm", multiplyWithCublas, 12)};
static const Peer TENSOR_PEERS[] = {{"matmulTensor", tensor::run, checkMultiplied, 8},
                                    AND_CUBLAS("cublasGemmEx", multiplyHalvesWithCublas, 8)};
static const Peer HOPPER_PEERS[] = {{"matmulHopper", hopper::run, checkMultiplied, 8},
                                    AND_CUBLAS("cublasGemmEx", multiplyHalvesWithCublas, 8)};

static const int MATMUL_SHAPES[][3] = {
    {1024, 1024, 1024}, {4093, 4099, 4091}, {4096, 4096, 4096}, {8192, 8192, 8192}};
static const int HALF_SHAPES[][3] = {{1024, 1024, 1024}, {4096, 4096, 4096}, {8192, 8192, 8192}};

static const Task MATMUL_TASK = {"matmul", NULL, prepareFactors<float, false>,
                                 PEERS_AND_SHAPES(MATMUL_PEERS, MATMUL_SHAPES),
                                 prepareFactors<float, true>};
static const Task TENSOR_TASK = {"tensor",
                                 NULL,
                                 prepareFactors<Input, false>,
                                 PEERS_AND_SHAPES(TENSOR_PEERS, HALF_SHAPES),
                                 prepareFactors<Input, true>,
                                 tensor::whyNot};
static const Task HOPPER_TASK = {"hopper",
                                 NULL,
                                 prepareFactors<Input, false>,
                                 PEERS_AND_SHAPES(HOPPER_PEERS, HALF_SHAPES),
                                 prepareFactors<Input, true>,
                                 hopper::prepareHopper};
