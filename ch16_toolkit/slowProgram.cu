// One program, as it was found and after each of three repairs. It multiplies a vector by a matrix
// again and again, and each time scales it back to a length of 1. That is the power iteration.
//
//   1  as found    two faults, which a GPU lets pass
//   2  mended      after compute-sanitizer and cuda-gdb
//   3  no gaps     after Nsight Systems
//   4  coalesced   after Nsight Compute
//
// Try:    slowProgram --step 1, and then primer check slowProgram --step 1
// Notice: the first may well say "verified".
#include "../ch12_attention/rowReductions.h"
#include "support/iteration.h"

enum { THREADS = 256 };

__global__ void multiply(float *y, const float *A, const float *x, int n) // A is [n][n]
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n) return;
    float sum = 0;
    for (int col = 0; col < n; col++) sum += A[(size_t)row * n + col] * x[col];
    y[row] = sum;
}

__global__ void multiplyByWarp(float *y, const float *A, const float *x, int n)
{
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    if (row >= n) return;
    float sum = 0;
#pragma unroll 16
    for (int col = lane; col < n; col += 32) sum += A[(size_t)row * n + col] * x[col];
    sum = warpSum(sum);
    if (lane == 0) y[row] = sum;
}

// One block. In this kernel and the next, isMended switches on the line that was missing.
__global__ void measure(float *length, const float *y, int n, bool isMended)
{
    __shared__ float sums[THREADS];
    float squares = 0;
    for (int i = threadIdx.x; i < n; i += THREADS) squares += y[i] * y[i];
    sums[threadIdx.x] = squares;
    __syncthreads();
    for (unsigned stride = THREADS / 2; stride > 0; stride /= 2) {
        if (threadIdx.x < stride) sums[threadIdx.x] += sums[threadIdx.x + stride];
        if (stride > 16 || isMended) __syncthreads();
    }
    if (threadIdx.x == 0) *length = sqrtf(sums[0]);
}

__global__ void rescale(float *x, const float *y, const float *length, int n, bool isMended)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > n || (isMended && i == n)) return;
    x[i] = y[i] / *length;
}

typedef struct {
    float *A, *x, *y, *length;
} OnDevice;

static OnDevice upload(const float *h_A, const float *h_x, size_t n)
{
    OnDevice d;
    beginPhase("upload");
    CHECK(cudaMalloc(&d.A, n * n * sizeof(float)));
    CHECK(cudaMalloc(&d.x, n * sizeof(float)));
    CHECK(cudaMalloc(&d.y, n * sizeof(float)));
    CHECK(cudaMalloc(&d.length, sizeof(float)));
    CHECK(cudaMemcpy(d.A, h_A, n * n * sizeof(float), cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d.x, h_x, n * sizeof(float), cudaMemcpyHostToDevice));
    return d;
}

static void runRound(OnDevice d, int n, int step)
{
    beginPhase("round");
    if (step < 4)
        multiply<<<blocksFor(n, THREADS), THREADS>>>(d.y, d.A, d.x, n);
    else
        multiplyByWarp<<<blocksFor(n, THREADS / 32), THREADS>>>(d.y, d.A, d.x, n);
    measure<<<1, THREADS>>>(d.length, d.y, n, step > 1);
    rescale<<<blocksFor(n, THREADS), THREADS>>>(d.x, d.y, d.length, n, step > 1);
    CHECK(cudaGetLastError());
}

static void download(float *h_x, OnDevice d, size_t n)
{
    beginPhase("download");
    CHECK(cudaMemcpy(h_x, d.x, n * sizeof(float), cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d.A));
    CHECK(cudaFree(d.x));
    CHECK(cudaFree(d.y));
    CHECK(cudaFree(d.length));
    beginPhase(NULL);
}

static void iterate(float *h_x, const float *h_A, int n, int rounds, int step)
{
    if (step < 3) {
        for (int round = 0; round < rounds; round++) {
            OnDevice d = upload(h_A, h_x, n);
            runRound(d, n, step);
            download(h_x, d, n);
        }
    } else {
        OnDevice d = upload(h_A, h_x, n);
        for (int round = 0; round < rounds; round++) runRound(d, n, step);
        download(h_x, d, n);
    }
}

static const char usage[] =
    "Runs the power iteration on a matrix of --n rows, after each of three repairs.\n"
    "defaults: --n 2000 --seed 1 --repeat 3 --device 0\n"
    "example:  --step 1 --rounds 1\n"
    "option:   --step N  only this one; step 1 has faults, and runs only so\n"
    "option:   --rounds N  of the iteration [50; 3 on the emulator]\n"
    "recorded: ch16_toolkit/README.md#all-the-repairs\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.emulatorElements = 200;
    Options options = startLab(argc, argv, &lab);
    int only = extraCount(&options, "--step", 0, 4);
    Iteration job = newIteration(&options);

    const char *const names[] = {"", "asFound", "mended", "noGaps", "coalesced"};
    bool verified = true;
    for (int step = only ? only : 2; step <= (only ? only : 4); step++) {
        Timing timing;
        TIME_ON_HOST(&timing, &options, NULL) {
            memcpy(job.found, job.start, job.n * sizeof(float));
            iterate(job.found, job.A, job.n, job.rounds, step);
        }
        verified &= reportIteration(&options, job, names[step], timing);
    }
    freeIteration(job);
    return endLab(&options, verified);
}
