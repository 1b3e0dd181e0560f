// The merge and the sparse product of lesson 17, beside CUB and cuSPARSE.
#pragma once

#include "../../ch15_irregular/merge/tiles.h"
#include "../../ch15_irregular/sparse/byRows.h"
#include "../../ch15_irregular/sparse/equalShares.h"
#include "../../ch15_irregular/support/answers.h"
#include "scanPeers.h"

#if __has_include(<cub/device/device_merge.cuh>)
#include <cub/device/device_merge.cuh>
#define HAVE_CUB_MERGE
#endif
#ifdef HAVE_CUSPARSE
#include <cusparse.h>
#endif

// The job's A has two sorted halves.
static void prepareMerge(Job job)
{
    unsigned *keys = (unsigned *)job.gpuRef, *spare = (unsigned *)job.h_B,
             *runs = (unsigned *)job.h_A;
    initialBits(keys, job.n);
    sortOnHost(keys, runs, spare, job.n / 2);
    sortOnHost(keys + job.n / 2, runs + job.n / 2, spare, job.n - job.n / 2);
    sortOnHost(keys, (unsigned *)job.hostRef, spare, job.n);
    upload(job, sizeof(unsigned));
}

static void runMerge(Job job)
{
    mergeRuns((unsigned *)job.C, (unsigned *)job.B, {(unsigned *)job.A, job.n, job.n / 2, job.n});
}

#ifdef HAVE_CUB_MERGE
static void mergeWithCub(Job job)
{
    size_t scratchBytes = CUB_SCRATCH_BYTES;
    const unsigned *a = (unsigned *)job.A;
    int half = (int)(job.n / 2);
    CHECK(cub::DeviceMerge::MergeKeys(job.B, scratchBytes, a, half, a + half, (int)job.n - half,
                                      (unsigned *)job.C));
}
#endif

static const Peer MERGE_PEERS[] = {
    {"mergeTuned", runMerge, checkBits, 8},
#ifdef HAVE_CUB_MERGE
    {"cub::DeviceMerge", mergeWithCub, checkBits, 8},
#endif
};
static const int MERGE_SHAPES[][3] = {{1 << 20, 1}, {1 << 24, 1}, {1 << 28, 1}};
static const Task MERGE_TASK = {"merge", NULL, prepareMerge,
                                PEERS_AND_SHAPES(MERGE_PEERS, MERGE_SHAPES)};

// The job's n counts the entries. A has their columns, B their values and C the result. Neither our
// plan nor cuSPARSE's is timed.
static struct {
    Csr host, device;
    float *d_x;
    Shares shares;
#ifdef HAVE_CUSPARSE
    cusparseHandle_t handle;
    cusparseSpMatDescr_t A[2]; // each holds the plan of one algorithm
    cusparseDnVecDescr_t x, y;
    void *d_scratch[2];
#endif
} sparse;

#ifdef HAVE_CUSPARSE
static void requireSparse(cusparseStatus_t status)
{
    if (status != CUSPARSE_STATUS_SUCCESS)
        failWith(EXIT_CUDA_ERROR, "cuSPARSE failed with status %d", (int)status);
}

static const float ALPHA = 1, BETA = 0;
#define SPMV_ARGUMENTS(i)                                                                  \
    sparse.handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &ALPHA, sparse.A[i], sparse.x, &BETA, \
        sparse.y, CUDA_R_32F, (i) ? CUSPARSE_SPMV_CSR_ALG2 : CUSPARSE_SPMV_CSR_ALG1

static void planWithCusparse(Job job)
{
    Csr d_A = sparse.device;
    requireSparse(cusparseCreate(&sparse.handle));
    requireSparse(cusparseCreateDnVec(&sparse.x, d_A.cols, sparse.d_x, CUDA_R_32F));
    requireSparse(cusparseCreateDnVec(&sparse.y, d_A.rows, job.C, CUDA_R_32F));
    for (int i = 0; i < 2; i++) {
        size_t bytes;
        requireSparse(cusparseCreateCsr(&sparse.A[i], d_A.rows, d_A.cols, d_A.entries,
                                        d_A.rowStarts, d_A.columns, d_A.values, CUSPARSE_INDEX_32I,
                                        CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
        requireSparse(cusparseSpMV_bufferSize(SPMV_ARGUMENTS(i), &bytes));
        CHECK(cudaMalloc(&sparse.d_scratch[i], bytes));
#if CUDART_VERSION >= 12040
        requireSparse(cusparseSpMV_preprocess(SPMV_ARGUMENTS(i), sparse.d_scratch[i]));
#endif
    }
}

template <int I> static void runCusparse(Job)
{
    requireSparse(cusparseSpMV(SPMV_ARGUMENTS(I), sparse.d_scratch[I]));
}
#endif

static void releaseSparse(void)
{
    if (!sparse.d_x) return;
#ifdef HAVE_CUSPARSE
    for (int i = 0; i < 2; i++) {
        requireSparse(cusparseDestroySpMat(sparse.A[i]));
        CHECK(cudaFree(sparse.d_scratch[i]));
    }
    requireSparse(cusparseDestroyDnVec(sparse.x));
    requireSparse(cusparseDestroyDnVec(sparse.y));
    requireSparse(cusparseDestroy(sparse.handle));
#endif
    freeCsr(sparse.host);
    freeShares(sparse.shares);
    CHECK(cudaFree(sparse.device.rowStarts));
    CHECK(cudaFree(sparse.d_x));
}

static const char *const SPARSE_DATA[] = {"even", "stencil", "skewed"};

template <int DATA> static void prepareSparse(Job job)
{
    releaseSparse();
    Csr A = sparse.host = newMatrixOfKind(SPARSE_DATA[DATA], job.n), *d_A = &sparse.device;
    *d_A = {A.rows, A.cols, A.entries, NULL, (int *)job.A, job.B};
    initialVector(job.h_B, A.cols);
    CHECK(cudaMalloc(&d_A->rowStarts, (A.rows + 1) * sizeof(int)));
    CHECK(cudaMalloc(&sparse.d_x, A.cols * sizeof(float)));
    CHECK(cudaMemcpy(d_A->rowStarts, A.rowStarts, (A.rows + 1) * sizeof(int),
                     cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_A->columns, A.columns, job.n * sizeof(int), cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_A->values, A.values, job.n * sizeof(float), cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(sparse.d_x, job.h_B, A.cols * sizeof(float), cudaMemcpyHostToDevice));
    sparse.shares = planShares(*d_A);
#ifdef HAVE_CUSPARSE
    planWithCusparse(job);
#endif
}

static void runShares(Job job)
{
    multiplyInShares(job.C, sparse.device, sparse.d_x, sparse.shares);
}

static void runByThreads(Job job)
{
    Csr d_A = sparse.device;
    threadToRow<<<blocksFor(d_A.rows, 256), 256>>>(job.C, d_A.rowStarts, d_A.columns, d_A.values,
                                                   sparse.d_x, d_A.rows);
}

static bool checkSparse(Job job)
{
    CHECK(cudaMemcpy(job.gpuRef, job.C, sparse.host.rows * sizeof(float), cudaMemcpyDeviceToHost));
    return checkSparseProduct(sparse.host, job.h_B, job.gpuRef);
}

// Ours is the best of the lab's steps on that kind of data.
template <int DATA>
static const Peer SPARSE_PEERS[] = {
    {"sparseProduct", DATA == 1 ? runByThreads : runShares, checkSparse, 8},
#ifdef HAVE_CUSPARSE
    {"cusparseSpMV ALG1", runCusparse<0>, checkSparse, 8},
    {"cusparseSpMV ALG2", runCusparse<1>, checkSparse, 8},
#endif
};
static const int SPARSE_SHAPES[][3] = {{1 << 22, 1}, {1 << 26, 1}};
template <int DATA>
static const Task SPARSE_TASK = {"sparse", SPARSE_DATA[DATA], prepareSparse<DATA>,
                                 PEERS_AND_SHAPES(SPARSE_PEERS<DATA>, SPARSE_SHAPES)};
