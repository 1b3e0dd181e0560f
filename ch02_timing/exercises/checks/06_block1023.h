#include "exercise.h"

__global__ void sumArrays(const float *A, const float *B, float *C, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) C[i] = A[i] + B[i];
}

__global__ void countWarps(int *warps)
{
    if (threadIdx.x % warpSize == 0) atomicAdd(warps, 1);
}

static void timeBlock(unsigned threads)
{
    const int n = 1 << 24;
    Options options = {};
    options.repeat = 11;
    float *d_all;
    CHECK(cudaMalloc(&d_all, 3 * sizeof(float) * n));
    CHECK(cudaMemset(d_all, 0, 3 * sizeof(float) * n));
    for (Timer timer = timerStart(&options); timerNext(&timer);)
        sumArrays<<<blocksFor(n, threads), threads>>>(d_all, d_all + n, d_all + n + n, n);
    say("2^24 elements with block %u: %.4f ms\n", threads, options.timing.medianMs);
    CHECK(cudaFree(d_all));
}

// Too many elements for a float to count, or to launch here.
static bool attemptLarge(Shape shape)
{
    int yours = warpsLaunched(shape.nx, (int)shape.block.x), expected = 0;
    for (int first = 0; first < shape.nx; first += (int)shape.block.x)
        expected += (int)blocksFor(shape.block.x, THREADS_IN_WARP);
    if (yours != expected) printNote("you expect %d warps, and there are %d", yours, expected);
    return yours == expected;
}

static bool attempt(Shape shape)
{
    if (shape.nx > 1 << 20) return attemptLarge(shape);
    int counted = 0, yours = warpsLaunched(shape.nx, (int)shape.block.x);
    int *d_warps = (int *)fencedCopy(&counted, sizeof counted);
    countWarps<<<blocksFor(shape.nx, shape.block.x), shape.block>>>(d_warps);
    if (!ranCleanly() || !fencedRelease(d_warps, &counted, sizeof counted)) return false;
    if (yours != counted)
        printNote("you expect %d warps, and the kernel counted %d", yours, counted);
    if (yours == counted && shape.block.x >= 1023 && timesAreReal()) timeBlock(shape.block.x);
    return yours == counted;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{65536, 1, 1024}, {65536, 1, 1023}, {1000, 1, 33},
                            {100, 1, 1},      {1, 1, 96},       {16777217, 1, 256}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
