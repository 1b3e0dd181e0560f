// The matrix products, beside cuBLAS. They are timed on numbers with random digits, which make a
// GPU draw the most power, and then checked on whole numbers, as the labs do.
#pragma once

// What several of the labs below include must stand outside their namespaces.
#include "../../ch10_matrix_product/support/plans.h"
#include "../../ch10_matrix_product/tuned/share.h"
#include "../../ch11_tensor_cores/launch.h"
#include "../../ch11_tensor_cores/order.h"
#include "../../ch11_tensor_cores/pieces.h"
#include "../../ch11_tensor_cores/stage.h"
#include "peers.h"

#include <cuda.h>
#include <mma.h>

static Product productOf(Job job, InputType type)
{
    return {job.ny, job.nx, job.nk, job.h_A, job.h_B, type};
}

// A program plans once for a shape, and keeps the memory for the parts. So neither is timed.
static Plan currentPlan;
static float *d_currentParts;

static void makePlan(Product product, const Tiling *tilings, int count, int device)
{
    currentPlan = choosePlan(product, tilings, count, 0, device);
    CHECK(cudaFree(d_currentParts));
    CHECK(cudaMalloc(&d_currentParts, bytesOfParts(&currentPlan)));
}

static void runPlan(Job job) { multiply(&currentPlan, job.A, job.B, job.C, d_currentParts); }

static void runStep(TensorStep step, Job job)
{
    launchStep(step, (Input *)job.A, (Input *)job.B, job.C, job.ny, job.nx, job.nk);
}

// The lessons' own files, whose mains are ordinary functions in here.
namespace floats
{
#include "../../ch10_matrix_product/matmulTuned.cu" // NOLINT(bugprone-suspicious-include)
} // namespace floats

namespace tensor
{
#include "../../ch11_tensor_cores/matmulTensor.cu" // NOLINT(bugprone-suspicious-include)

static void run(Job job) { runStep(pipelinedStep(job.device), job); }

static const char *whyNot(int device)
{
    return deviceCapability(device) < 70 ? "it needs tensor cores" : NULL;
}
} // namespace tensor

namespace byHand
{
#include "../../ch11_tensor_cores/matmulMma.cu" // NOLINT(bugprone-suspicious-include)

static void run(Job job) { runStep(mmaStep<BAND>(job.device), job); }

static const char *whyNot(int device)
{
    return deviceCapability(device) < 75 ? "it needs compute capability 7.5" : NULL;
}
} // namespace byHand

namespace hopper
{
#include "../../ch11_tensor_cores/matmulHopper.cu" // NOLINT(bugprone-suspicious-include)
} // namespace hopper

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
        initialFactors(productOf(job, NARROW_INPUTS));
    } else {
        initialData(job.h_A, sizeA);
        initialData(job.h_B, sizeB);
        for (size_t i = 0; i < sizeA; i++) job.h_A[i] = 2 * job.h_A[i] - 1;
        for (size_t i = 0; i < sizeB; i++) job.h_B[i] = 2 * job.h_B[i] - 1;
    }
    uploadFactor<Number>(job.A, job.h_A, sizeA, job);
    uploadFactor<Number>(job.B, job.h_B, sizeB, job);
}

static void prepareTuned(Job job)
{
    prepareFactors<float, false>(job);
    makePlan(productOf(job, FLOAT_INPUTS), floats::TILINGS, COUNT_OF(floats::TILINGS), job.device);
}

static void prepareForHopper(Job job)
{
    prepareFactors<Input, false>(job);
    makePlan(productOf(job, NARROW_INPUTS), hopper::TILINGS, COUNT_OF(hopper::TILINGS), job.device);
}

static bool checkMultiplied(Job job)
{
    CHECK(cudaMemcpy(job.gpuRef, job.C, job.n * sizeof(float), cudaMemcpyDeviceToHost));
    return checkProduct(productOf(job, FLOAT_INPUTS), job.gpuRef, job.nx);
}

#ifdef HAVE_CUBLAS
static const float ONE = 1, ZERO = 0;

// A new handle does not use TF32.
static void multiplyWithCublas(Job job)
{
    int M = job.ny, N = job.nx, K = job.nk;
    const float *A = job.A, *B = job.B;
    float *C = job.C;
    requireSuccess(
        cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, N, M, K, &ONE, B, N, A, K, &ZERO, C, N));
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

static const Peer MATMUL_PEERS[] = {{"matmulTuned", runPlan, checkMultiplied, 12},
                                    AND_CUBLAS("cublasSgemm", multiplyWithCublas, 12)};
static const Peer TENSOR_PEERS[] = {{"matmulTensor", tensor::run, checkMultiplied, 8},
                                    AND_CUBLAS("cublasGemmEx", multiplyHalvesWithCublas, 8)};
static const Peer MMA_PEERS[] = {{"matmulMma", byHand::run, checkMultiplied, 8},
                                 AND_CUBLAS("cublasGemmEx", multiplyHalvesWithCublas, 8)};
static const Peer HOPPER_PEERS[] = {{"matmulHopper", runPlan, checkMultiplied, 8},
                                    AND_CUBLAS("cublasGemmEx", multiplyHalvesWithCublas, 8)};

// Each is M, N and K.
static const int PRODUCT_SHAPES[][3] = {
    {512, 512, 512},     {1024, 1024, 1024}, {2048, 2048, 2048},
    {4096, 4096, 4096},  {8192, 8192, 8192}, {4093, 4099, 4091}, // no row is aligned
    {4096, 4096, 64},                                            // short sums
    {256, 256, 65536},                                           // long sums
    {1, 4096, 4096},                                             // a vector times a matrix
    {4096, 1, 4096},                                             // a matrix times a vector
    {1024, 2304, 768},   // GPT-2 on 1024 tokens: the queries, keys and values
    {1024, 768, 3072},   // the end of its feed-forward layer
    {1024, 50257, 768},  // its logits
    {16, 14336, 4096},   // Llama 3 8B: the start of its feed-forward layer, on 16 tokens
    {128, 4096, 14336},  // the end of that, on 128
    {2048, 14336, 4096}, // the start, on 2048
};
static const int SQUARE_SHAPES[][3] = {{1024, 1024, 1024}, {4096, 4096, 4096}, {8192, 8192, 8192}};

static const Task MATMUL_TASK = {"matmul", NULL, prepareTuned,
                                 PEERS_AND_SHAPES(MATMUL_PEERS, PRODUCT_SHAPES),
                                 prepareFactors<float, true>};
static const Task TENSOR_TASK = {"tensor",
                                 NULL,
                                 prepareFactors<Input, false>,
                                 PEERS_AND_SHAPES(TENSOR_PEERS, SQUARE_SHAPES),
                                 prepareFactors<Input, true>,
                                 tensor::whyNot,
                                 FRAGMENT};
static const Task MMA_TASK = {"mma",
                              NULL,
                              prepareFactors<Input, false>,
                              PEERS_AND_SHAPES(MMA_PEERS, SQUARE_SHAPES),
                              prepareFactors<Input, true>,
                              byHand::whyNot,
                              FRAGMENT};
static const Task HOPPER_TASK = {"hopper",
                                 NULL,
                                 prepareForHopper,
                                 PEERS_AND_SHAPES(HOPPER_PEERS, PRODUCT_SHAPES),
                                 prepareFactors<Input, true>,
                                 hopper::whyNoWgmma,
                                 FRAGMENT};
