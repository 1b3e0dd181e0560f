// The tuned kernels beside the libraries, with a cold cache.
#include "addPeers.h"
#include "blurPeers.h"
#include "histogramPeers.h"
#include "irregularPeers.h"
#include "productPeers.h"
#include "reducePeers.h"
#include "scanPeers.h"
#include "softmaxPeers.h"
#include "transposePeers.h"

static const Task *const TASKS[] = {&ADD_TASK,
                                    &TRANSPOSE_TASK,
                                    &REDUCE_TASK,
                                    &HISTOGRAM_TASK<EVEN_BYTES>,
                                    &HISTOGRAM_TASK<SAME_BYTES>,
                                    &BLUR_TASK,
                                    &SCAN_TASK,
                                    &SORT_TASK,
                                    &MERGE_TASK,
                                    &SPARSE_TASK<0>,
                                    &SPARSE_TASK<1>,
                                    &SPARSE_TASK<2>,
                                    &SOFTMAX_TASK,
                                    &TENSOR_TASK,
                                    &MMA_TASK,
                                    &HOPPER_TASK,
                                    &MATMUL_TASK};
#define TASK_NAMES                                                                  \
    "add, transpose, reduce, histogram, blur, scan, sort, merge, sparse, softmax, " \
    "tensor, mma, hopper or matmul"

static bool isProduct(const Task *task) { return task->shapes[0][2] != 0; }

// False if one of the job's arrays would have more than `room` elements.
static bool giveShape(Job *job, Task task, const int shape[3], size_t room)
{
    size_t sides[3];
    for (int i = 0; i < 3; i++) sides[i] = (size_t)blocksFor(shape[i], task.padding) * task.padding;
    job->nx = (int)sides[isProduct(&task)];
    job->ny = (int)sides[!isProduct(&task)];
    job->nk = (int)sides[2];
    job->n = sides[0] * sides[1];
    return job->n > 0 && job->n <= room && sides[0] * sides[2] <= room &&
           sides[1] * sides[2] <= room;
}

// At each of the task's shapes that fits, or at `own` alone if that is not NULL.
static bool runTask(Options *options, Task task, Job job, const int *own)
{
    const char *obstacle = task.whyNot ? task.whyNot(job.device) : NULL;
    if (obstacle) printNote("%s is left out: %s", task.name, obstacle);
    bool verified = true;
    int count = 0;
    double logSum = 0, worst = INFINITY;
    for (int i = 0; !obstacle && i < (own ? 1 : task.shapeCount); i++) {
        if (!giveShape(&job, task, own ? own : task.shapes[i], options->n)) {
            printNote("a shape of %s is left out: it does not fit in %zu elements", task.name,
                      options->n);
            continue;
        }
        double ratio = NAN;
        task.prepare(job);
        verified &= compare(options, task, job, &ratio);
        count++;
        logSum += log(ratio);
        worst = fmin(worst, ratio);
    }
    if (count > 1 && task.peerCount > 1)
        say("\n%s against %s: the geometric mean is %.3fx, and the worst shape %.3fx\n",
            task.peers[0].name, task.peers[1].name, exp(logSum / count), worst);
    return verified;
}

static void readShape(const char *text, int shape[3])
{
    Dims dims;
    if (!parseDims(text, &dims) || !dimsVolume(dims) || dims.x > LONGEST_MATRIX_SIDE ||
        dims.y > LONGEST_MATRIX_SIDE || dims.z > LARGEST_EXACT_SUM)
        failWith(EXIT_BAD_OPTION, "--shape '%s': expected MxNxK, with K up to %d", text,
                 LARGEST_EXACT_SUM);
    shape[0] = (int)dims.x, shape[1] = (int)dims.y, shape[2] = (int)dims.z;
}

static bool isWanted(const Task *task, const char *only)
{
    return !only || strcmp(only, task->name) == 0;
}

static const char usage[] =
    "Times the tuned kernels beside CUB, cuBLAS, cuSPARSE and a copy, from 2^16 to 2^30 elements.\n"
    "defaults: --n auto --block 1024 --seed 1 --repeat 41 --device 0\n"
    "example:  --n 2^24\n"
    "option:   --task NAME  only " TASK_NAMES "; --block is for add\n"
    "option:   --shape MxNxK  only the products, at this shape\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    Options options = startLab(argc, argv, &lab);
    const char *only = extraOption(&options, "--task");
    bool known = false;
    for (const Task *task : TASKS) known |= isWanted(task, only);
    if (!known) failWith(EXIT_BAD_OPTION, "--task '%s': expected " TASK_NAMES, only);
    const char *shapeText = extraOption(&options, "--shape");
    int given[3];
    if (shapeText) readShape(shapeText, given);
    if (options.n > LONGEST_MATRIX_SIDE)
        failWith(EXIT_BAD_OPTION, "--n %zu: the limit is %d", options.n, LONGEST_MATRIX_SIDE);
    if (!options.nGiven) options.n = (size_t)1 << 30;
    fitToMemory(&options, 4 * sizeof(float), 4 * sizeof(float));
    size_t bytes = options.n * sizeof(float);
#ifndef HAVE_CUB
    printNote("CUB's vector add is left out: this toolkit has no DeviceTransform");
#endif
#ifdef HAVE_CUBLAS
    if (cublasCreate(&cublas) != CUBLAS_STATUS_SUCCESS)
        failWith(EXIT_CUDA_ERROR, "cuBLAS did not start");
#else
    printNote("Sgeam is left out: this toolkit has no cuBLAS");
#endif

    Job job = {NULL,
               NULL,
               NULL,
               (float *)hostMalloc(bytes),
               (float *)hostMalloc(bytes),
               (float *)hostMalloc(bytes),
               (float *)hostMalloc(bytes),
               0,
               0,
               0,
               options.block[0],
               options.device,
               0};
    CHECK(cudaMalloc(&job.A, bytes));
    CHECK(cudaMalloc(&job.B, 2 * bytes + CUB_SCRATCH_BYTES));
    CHECK(cudaMalloc(&job.C, bytes + RESULT_BYTES));

    bool verified = true;
    // --n stands for one row, which a product folds into a square.
    int side = (int)sqrt((double)options.n) / FRAGMENT * FRAGMENT;
    const int row[] = {(int)options.n, 1, 0}, square[] = {side, side, side};
    for (const Task *task : TASKS) {
        if (!isWanted(task, only) || (shapeText && !isProduct(task))) continue;
        const int *own = shapeText         ? given
                         : !options.nGiven ? NULL
                         : isProduct(task) ? square
                                           : row;
        verified &= runTask(&options, *task, job, own);
    }

    releaseSparse();
    CHECK(cudaFree(d_currentParts));
    CHECK(cudaFree(job.A));
    CHECK(cudaFree(job.B));
    CHECK(cudaFree(job.C));
    free(job.h_A);
    free(job.h_B);
    free(job.hostRef);
    free(job.gpuRef);
    return endLab(&options, verified);
}
