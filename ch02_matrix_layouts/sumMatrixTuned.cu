// Matrix sum as the hardware wants it. The work is all memory traffic, so:
//
// 1. Forget the shape. The rows lie end to end, so one flat index covers any matrix with full
//    warps, and each warp starts on a memory boundary even if nx is odd.
// 2. Take 16 bytes at a time. Memory answers late, and is kept busy only by many bytes on order;
//    a float4 orders four times as many. cudaMalloc aligns its memory well enough for that.
// 3. Avoid tiny blocks, which finish faster than the GPU can start new ones.
//
// That keeps memory over 90% busy on an H100, and the lesson page says what gained nothing more.
//
// Try:    sumMatrixTuned --nx 3 --ny 89478485
// Notice: the speed depends on the number of elements alone.
#include "../common/common.h"
#include "../common/reference.h"

__global__ void sumMatrixOnGPUTuned(const float *A, const float *B, float *C, int nx, int ny)
{
    size_t n = (size_t)nx * ny;
    size_t idx = 4 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
    if (idx + 4 <= n) {
        float4 a = *(const float4 *)&A[idx], b = *(const float4 *)&B[idx];
        *(float4 *)&C[idx] = make_float4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
    } else {
        for (; idx < n; idx++) C[idx] = A[idx] + B[idx]; // the last one to three
    }
}

static inline dim3 gridForTuned(dim3 block, int nx, int ny)
{
    return dim3(blocksFor((size_t)nx * ny, 4 * (size_t)block.x));
}

static const Usage usage = {
    "sumMatrixTuned",
    "Adds two matrices of any shape at the speed of memory.",
    "--nx 16384 --ny 16384 --block 1024 "
    "--seed 1 --repeat 11 --device 0",
    "--nx 16383 --ny 16385",
    BLOCKS_1D,
    NO_EXTRAS,
};

int main(int argc, char **argv)
{
    Options options = parseOptions(argc, argv, &usage);
    useDevice(&options);
    fitToMemory(&options, 4 * sizeof(float), 3 * sizeof(float));
    requireLaunches(&options, gridForTuned);
    int nx = options.nx, ny = options.ny;
    size_t n = (size_t)nx * ny, bytes = n * sizeof(float);

    // 1. Inputs and the expected answer, on the host.
    beginPhase("inputs");
    float *h_A = (float *)hostMalloc(bytes), *h_B = (float *)hostMalloc(bytes);
    float *hostRef = (float *)hostMalloc(bytes), *gpuRef = (float *)hostMalloc(bytes);
    initialData(h_A, n);
    initialData(h_B, n);
    sumMatrixOnHost(h_A, h_B, hostRef, nx, ny);

    // 2. Device memory; copy in.
    beginPhase("copy in");
    float *d_A, *d_B, *d_C;
    CHECK(cudaMalloc(&d_A, bytes));
    CHECK(cudaMalloc(&d_B, bytes));
    CHECK(cudaMalloc(&d_C, bytes));
    CHECK(cudaMemcpy(d_A, h_A, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_B, h_B, bytes, cudaMemcpyHostToDevice));

    bool verified = true;
    for (int b = 0; b < options.blockCount; b++) {
        // 3. Cover the matrix and launch. The output starts as NaN, so a missed element fails.
        dim3 block = options.block[b], grid = gridForTuned(block, nx, ny);
        CHECK(cudaMemset(d_C, 0xFF, bytes));
        for (Timer timer = timerStart(&options); timerNext(&timer);) {
            sumMatrixOnGPUTuned<<<grid, block>>>(d_A, d_B, d_C, nx, ny);
            CHECK(cudaGetLastError());
        }

        // 4. Copy back and compare. The kernel moves three matrices: two in, one out.
        beginPhase("copy out, check");
        CHECK(cudaMemcpy(gpuRef, d_C, bytes, cudaMemcpyDeviceToHost));
        bool same = checkResult(hostRef, gpuRef, n);
        verified &=
            reportTimedLaunch(&options, "sumMatrixOnGPUTuned", grid, block, 3 * bytes, same);
        beginPhase(NULL);
    }

    // 5. Release.
    CHECK(cudaFree(d_A));
    CHECK(cudaFree(d_B));
    CHECK(cudaFree(d_C));
    free(h_A);
    free(h_B);
    free(hostRef);
    free(gpuRef);
    return exitStatus(verified);
}
