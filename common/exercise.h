// What the checks of the exercises share: cases, and buffers that notice an overrun.
#pragma once

#include "common.h"

// A vector has ny = 1. A block of 0 is one that the student's code chooses.
typedef struct {
    int nx, ny;
    dim3 block;
} Shape;

static inline size_t elementsOf(Shape shape) { return (size_t)shape.nx * shape.ny; }

static inline ShortText shapeText(Shape shape)
{
    ShortText size =
        shape.ny > 1 ? shortText("%d x %d", shape.nx, shape.ny) : shortText("n = %d", shape.nx);
    return shape.block.x ? shortText("%s, block %s", size.text, dimsText(shape.block).text) : size;
}

// The main function of a check. It stops at the first case that fails.
static inline int runCases(int argc, char **argv, const Shape *shapes, int count,
                           bool (*attempt)(Shape))
{
    static const OptionSpec extras[] = {{"--case", "K", "run only this case"}, {}};
    static const Usage usage = {"exercise",
                                "Checks your code on several shapes.",
                                "--seed 1 --device 0",
                                "--case 1",
                                BLOCKS_1D,
                                extras};
    Options options = parseOptions(argc, argv, &usage);
    primerSession()->program = NULL;
    chooseDevice(&options);
    int only = extraCount(&options, "--case", 0, count);
    for (int i = 0; i < count; i++) {
        if (only && only != i + 1) continue;
        bool right = attempt(shapes[i]);
        say("Case %d (%s): %s\n", i + 1, shapeText(shapes[i]).text, right ? "right" : "FAILED");
        fflush(stdout);
        if (!right) return exitStatus(false);
    }
    if (!only) say("All %d cases gave the right answer.\n", count);
    return exitStatus(true);
}

// Whether the student's launches were accepted, and ran to the end.
static inline bool ranCleanly(void)
{
    cudaError_t error = cudaGetLastError();
    if (error == cudaSuccess) error = cudaDeviceSynchronize();
    if (error != cudaSuccess)
        printNote("CUDA reported %s: %s", cudaGetErrorName(error), cudaGetErrorString(error));
    return error == cudaSuccess;
}

// A GPU lets a small overrun pass, so each buffer gets a fence on both sides. The emulator's
// checker needs none, and says more without it.
#ifdef CUDA_EMULATOR_CHECK
enum { FENCE_BYTES = 0 };
#else
enum { FENCE_BYTES = 1 << 16 };
#endif
enum { FENCE_BYTE = 0x55 };

// A device copy of `host`; or, for NULL, bytes that read as NaN or as -1.
static inline void *fencedCopy(const void *host, size_t bytes)
{
    char *block;
    CHECK(cudaMalloc(&block, bytes + 2 * (size_t)FENCE_BYTES));
    CHECK(cudaMemset(block, FENCE_BYTE, bytes + 2 * (size_t)FENCE_BYTES));
    CHECK(host ? cudaMemcpy(block + FENCE_BYTES, host, bytes, cudaMemcpyHostToDevice)
               : cudaMemset(block + FENCE_BYTES, 0xFF, bytes));
    return block + FENCE_BYTES;
}

// Copies the buffer to `host`, if that is not NULL, and frees it. False if its fence was hit.
static inline bool fencedRelease(void *device, void *host, size_t bytes)
{
    size_t total = bytes + 2 * (size_t)FENCE_BYTES;
    char *block = (char *)device - FENCE_BYTES, *copy = (char *)hostMalloc(total);
    CHECK(cudaMemcpy(copy, block, total, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(block));
    if (host) memcpy(host, copy + FENCE_BYTES, bytes);
    bool intact = true;
    for (size_t i = 0; i != FENCE_BYTES; i++)
        intact &= copy[i] == FENCE_BYTE && copy[total - 1 - i] == FENCE_BYTE;
    if (!intact) printNote("out-of-bounds: the kernel wrote outside its buffer");
    free(copy);
    return intact;
}

// Fresh inputs, their sum, and room for the student's answer.
typedef struct {
    float *A, *B, *expected, *answer;
    size_t n, bytes;
} Problem;

static inline Problem newProblem(Shape shape)
{
    size_t n = elementsOf(shape), bytes = n * sizeof(float);
    float *all = (float *)hostMalloc(4 * bytes);
    Problem problem = {all, all + n, all + 2 * n, all + 3 * n, n, bytes};
    initialData(all, 2 * n);
    for (size_t i = 0; i < n; i++) problem.expected[i] = problem.A[i] + problem.B[i];
    memset(problem.answer, 0xFF, bytes);
    return problem;
}

// Compares, and frees the problem.
static inline bool markProblem(Problem problem, bool ran)
{
    bool right = ran && checkResult(problem.expected, problem.answer, problem.n);
    free(problem.A);
    return right;
}

typedef void DeviceSum(const float *d_A, const float *d_B, float *d_C, Shape shape);

// For an exercise that is given device memory.
static inline bool solveOnDevice(Problem problem, Shape shape, DeviceSum *launch)
{
    void *d_A = fencedCopy(problem.A, problem.bytes), *d_B = fencedCopy(problem.B, problem.bytes);
    void *d_C = fencedCopy(NULL, problem.bytes);
    launch((const float *)d_A, (const float *)d_B, (float *)d_C, shape);
    bool ran = ranCleanly() && fencedRelease(d_A, NULL, problem.bytes) &&
               fencedRelease(d_B, NULL, problem.bytes) &&
               fencedRelease(d_C, problem.answer, problem.bytes);
    return markProblem(problem, ran);
}

// For one that starts and ends in host memory.
static inline bool solveFromHost(Shape shape,
                                 void (*add)(const float *, const float *, float *, int))
{
    Problem problem = newProblem(shape);
    add(problem.A, problem.B, problem.answer, shape.nx);
    return markProblem(problem, ranCleanly());
}
