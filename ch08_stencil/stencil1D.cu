// A moving sum: each result is the sum of an element and the eight on either side of it.
//
// Try:    stencil1D --block 32 --block 256
// Notice: a block loads 16 more elements than it has threads, which matters more if it is small.
#include "../common/lab.h"

enum { RADIUS = 8 };

// Past either end of the array, the element at that end is repeated.
__host__ __device__ long long clampIndex(long long i, long long n)
{
    return i < 0 ? 0 : i >= n ? n - 1 : i;
}

__global__ void stencilGlobal(const float *in, float *out, long long n)
{
    long long i = (long long)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = 0;
    for (int k = -RADIUS; k <= RADIUS; k++) sum += in[clampIndex(i + k, n)];
    out[i] = sum;
}

// The tile holds the block's own elements, and RADIUS more on either side.
__global__ void stencilShared(const float *in, float *out, long long n)
{
    extern __shared__ float tile[];
    long long first = (long long)blockIdx.x * blockDim.x;
    for (int t = threadIdx.x; t < (int)blockDim.x + 2 * RADIUS; t += blockDim.x)
        tile[t] = in[clampIndex(first - RADIUS + t, n)];
    __syncthreads();

    if (first + threadIdx.x >= n) return;
    float sum = 0;
    for (int k = 0; k <= 2 * RADIUS; k++) sum += tile[threadIdx.x + k];
    out[first + threadIdx.x] = sum;
}

// It adds in the same order as the kernels, so the results must be equal to the last bit.
static void stencilOnHost(const float *in, float *out, long long n)
{
    PARALLEL_FOR(n * sizeof *in)
    for (long long i = 0; i < n; i++) {
        float sum = 0;
        for (int k = -RADIUS; k <= RADIUS; k++) sum += in[clampIndex(i + k, n)];
        out[i] = sum;
    }
}

static const char usage[] = "Works out a moving sum, from global memory and from a tile.\n"
                            "defaults: --n 2^25 --block 256 --seed 1 --repeat 11 --device 0\n"
                            "example:  --block 32 --block 256\n"
                            "recorded: ch08_stencil/README.md#a-tile-with-a-halo\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.hostBytesEach = 3 * sizeof(float);
    lab.deviceBytesEach = 2 * sizeof(float);
    Options options = startLab(argc, argv, &lab);
    long long n = (long long)options.n;
    size_t bytes = n * sizeof(float);

    // 1. The input and the expected answer.
    float *h_in = (float *)hostMalloc(bytes), *hostRef = (float *)hostMalloc(bytes);
    float *gpuRef = (float *)hostMalloc(bytes), *d_in, *d_out;
    initialData(h_in, n);
    stencilOnHost(h_in, hostRef, n);
    CHECK(cudaMalloc(&d_in, bytes));
    CHECK(cudaMalloc(&d_out, bytes));
    CHECK(cudaMemcpy(d_in, h_in, bytes, cudaMemcpyHostToDevice));

    bool verified = true;
    for (int b = 0; b < options.blockCount; b++)
        for (int tiled = 0; tiled < 2; tiled++) {
            // 2. Launch, with NaN in the output.
            dim3 block = options.block[b], grid(blocksFor(n, block.x));
            size_t tileBytes = (block.x + 2 * RADIUS) * sizeof(float);
            CHECK(cudaMemset(d_out, 0xFF, bytes));
            Timing timing;
            TIME_ON_GPU(&timing, &options) {
                if (tiled)
                    stencilShared<<<grid, block, tileBytes>>>(d_in, d_out, n);
                else
                    stencilGlobal<<<grid, block>>>(d_in, d_out, n);
                CHECK(cudaGetLastError());
            }

            // 3. Copy back and compare.
            CHECK(cudaMemcpy(gpuRef, d_out, bytes, cudaMemcpyDeviceToHost));
            verified &= reportStep(&options, tiled ? "stencilShared" : "stencilGlobal", grid, block,
                                   timing, 2 * bytes, checkResult(hostRef, gpuRef, n));
        }

    // 4. Release.
    CHECK(cudaFree(d_in));
    CHECK(cudaFree(d_out));
    free(h_in);
    free(hostRef);
    free(gpuRef);
    return endLab(&options, verified);
}
