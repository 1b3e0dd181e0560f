// A lab as release 1.0 had them. Like names.h, it is never edited to suit a later release.
#include "common.h"
#include "reference.h"

#include "names.h"

__global__ void add(const float *A, const float *B, float *C, int nx, int ny)
{
    int ix = blockIdx.x * blockDim.x + threadIdx.x, iy = blockIdx.y * blockDim.y + threadIdx.y;
    if (ix < nx && iy < ny) C[iy * nx + ix] = A[iy * nx + ix] + B[iy * nx + ix];
}

static dim3 gridFor(dim3 block, int nx, int ny)
{
    return makeDims(blocksFor(nx, block.x), blocksFor(ny, block.y), 1);
}

// Its own names must stay free, though later labs have the same ones.
static void startLab(const char *label) { say("%s\n", label); }
static int endLab(bool verified) { return exitStatus(verified); }

static const OptionSpec extras[] = {{"--label", "TEXT", "a heading"}, {}};
static const Usage usage = {"oldLab",
                            "Adds two matrices.",
                            "--nx 33 --ny 17 --block 8x4 --seed 1 --repeat 3 --device 0",
                            "--label mine",
                            BLOCKS_2D,
                            extras};

int main(int argc, char **argv)
{
    Options options = parseOptions(argc, argv, &usage);
    useDevice(&options);
    fitToMemory(&options, 4 * sizeof(float), 3 * sizeof(float));
    requireLaunches(&options, gridFor);
    startLab(extraOption(&options, "--label") ? extraOption(&options, "--label") : "no label");
    size_t n = options.n, bytes = n * sizeof(float);

    beginPhase("inputs");
    float *host = (float *)hostMalloc(4 * bytes), *hostRef = host + 2 * n, *gpuRef = host + 3 * n,
          *device;
    initialData(host, 2 * n);
    sumMatrixOnHost(host, host + n, hostRef, options.nx, options.ny);
    CHECK(cudaMalloc(&device, 3 * bytes));
    for (Stopwatch watch = stopwatchStart(&options, "copy in"); stopwatchNext(&watch);)
        CHECK(cudaMemcpy(device, host, 2 * bytes, cudaMemcpyHostToDevice));
    Timing copy = options.timing;
    options.timing.timed = false;

    dim3 block = options.block[0], grid = gridFor(block, options.nx, options.ny);
    for (Timer timer = timerStart(&options); timerNext(&timer);)
        add<<<grid, block>>>(device, device + n, device + 2 * n, options.nx, options.ny);
    CHECK(cudaMemcpy(gpuRef, device + 2 * n, bytes, cudaMemcpyDeviceToHost));

    OutputFormat format = primerSession()->format;
    bool timed = copy.timed && options.timing.timed && (copy.medianMs > 0) == timesAreReal();
    bool same = checkResult(hostRef, gpuRef, n) && timed && (format == OUTPUT_TEXT) == textOutput();
    bool verified = reportTimedLaunch(&options, "add", grid, block, 3 * bytes, same);
    CHECK(cudaFree(device));
    free(host);
    return endLab(verified);
}
