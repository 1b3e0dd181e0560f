// The tuned kernels beside the libraries, with a cold cache.
#include "addPeers.h"
#include "blurPeers.h"
#include "histogramPeers.h"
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
                                    &SOFTMAX_TASK,
                                    &TENSOR_TASK,
                                    &HOPPER_TASK,
                                    &MATMUL_TASK};
#define TASK_NAMES \
    "add, transpose, reduce, histogram, blur, scan, sort, softmax, tensor, hopper or matmul"

// At each of the task's shapes that fits; or at one row of --n, which a product folds into a
// square.
static bool runTask(Options *options, Task task, Job job)
{
    const char *obstacle = task.whyNot ? task.whyNot(job.device) : NULL;
    if (obstacle) printNote("%s is left out: %s", task.name, obstacle);
    int side = (int)sqrt((double)options->n) / FRAGMENT * FRAGMENT;
    const int row[] = {(int)options->n, 1, 0}, square[] = {side, side, side};
    bool verified = true;
    for (int i = 0; !obstacle && i < (options->nGiven ? 1 : task.shapeCount); i++) {
        const int *shape = !options->nGiven ? task.shapes[i] : task.shapes[0][2] ? square : row;
        job.nx = shape[0];
        job.ny = shape[1];
        job.nk = shape[2];
        job.n = (size_t)job.nx * job.ny;
        if (job.n == 0 || job.n > options->n) continue;
        task.prepare(job);
        verified &= compare(options, task, job);
    }
    return verified;
}

static bool isWanted(const Task *task, const char *only)
{
    return !only || strcmp(only, task->name) == 0;
}

static const char usage[] =
    "Times the tuned kernels beside CUB, cuBLAS and a copy, from 2^16 to 2^30 elements.\n"
    "defaults: --n auto --block 1024 --seed 1 --repeat 41 --device 0\n"
    "example:  --n 2^24\n"
    "option:   --task NAME  only " TASK_NAMES "; --block is for add\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    Options options = startLab(argc, argv, &lab);
    const char *only = extraOption(&options, "--task");
    bool known = false;
    for (const Task *task : TASKS) known |= isWanted(task, only);
    if (!known) failWith(EXIT_BAD_OPTION, "--task '%s': expected " TASK_NAMES, only);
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
    for (const Task *task : TASKS)
        if (isWanted(task, only)) verified &= runTask(&options, *task, job);

    CHECK(cudaFree(job.A));
    CHECK(cudaFree(job.B));
    CHECK(cudaFree(job.C));
    free(job.h_A);
    free(job.h_B);
    free(job.hostRef);
    free(job.gpuRef);
    return endLab(&options, verified);
}
