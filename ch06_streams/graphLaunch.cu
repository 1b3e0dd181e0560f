// What a launch costs: a thousand tiny kernels, launched one by one and then as one graph.
//
// Try:    graphLaunch --n 2^24 --launches 100
// Notice: with kernels that are long enough, the way of launching them no longer matters.
#include "../common/lab.h"
#include "support/launchReport.h"

enum { THREADS = 256 };

// One step of a simulation. Each needs the one before, so their order shows in the result.
__global__ void takeStep(unsigned *values, size_t n, unsigned step)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) values[i] = 3 * values[i] + step + (unsigned)i;
}

static void queueSteps(unsigned *d_values, size_t n, int steps, cudaStream_t stream, bool waits)
{
    CHECK(cudaMemsetAsync(d_values, 0, n * sizeof(unsigned), stream));
    for (int step = 0; step < steps; step++) {
        takeStep<<<blocksFor(n, THREADS), THREADS, 0, stream>>>(d_values, n, step);
        CHECK(cudaGetLastError());
        if (waits) CHECK(cudaStreamSynchronize(stream));
    }
}

// During a capture the stream runs nothing. It notes its work, with the arguments, in a graph.
static cudaGraphExec_t captureSteps(unsigned *d_values, size_t n, int steps, cudaStream_t stream)
{
    cudaGraph_t graph;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    queueSteps(d_values, n, steps, stream, false);
    CHECK(cudaStreamEndCapture(stream, &graph));

    cudaGraphExec_t ready;
    CHECK(cudaGraphInstantiate(&ready, graph, 0));
    CHECK(cudaGraphDestroy(graph));
    return ready;
}

static const char usage[] = "Compares many small launches with one launch of a graph.\n"
                            "defaults: --n 1024 --repeat 11 --device 0\n"
                            "example:  --n 2^24 --launches 100\n"
                            "option:   --launches N  kernels in a row [1000]\n"
                            "recorded: ch06_streams/README.md#graphs\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.hostBytesEach = 2 * sizeof(unsigned);
    lab.deviceBytesEach = sizeof(unsigned);
    Options options = startLab(argc, argv, &lab);
    int steps = extraCount(&options, "--launches", 1000, 100000);
    size_t n = options.n, bytes = n * sizeof(unsigned);

    // 1. The expected answer, the device's array, a stream, and the graph.
    unsigned *hostRef = (unsigned *)hostMalloc(bytes), *gpuRef = (unsigned *)hostMalloc(bytes);
    unsigned *d_values;
    cudaStream_t stream;
    takeStepsOnHost(hostRef, n, steps);
    CHECK(cudaMalloc(&d_values, bytes));
    CHECK(cudaStreamCreate(&stream));
    double start = cpuSecond();
    cudaGraphExec_t ready = captureSteps(d_values, n, steps, stream);
    double setupMs = millisecondsSince(start);

    // 2. The same steps in three ways, each from rubbish.
    bool verified = true;
    for (int method = 0; method < METHODS; method++) {
        CHECK(cudaMemset(d_values, 0xFF, bytes));
        Timing timing;
        TIME_ON_HOST(&timing, &options, METHOD_NAMES[method]) {
            if (method == AS_GRAPH)
                CHECK(cudaGraphLaunch(ready, stream));
            else
                queueSteps(d_values, n, steps, stream, method == WAIT_FOR_EACH);
        }
        CHECK(cudaMemcpy(gpuRef, d_values, bytes, cudaMemcpyDeviceToHost));
        bool same = checkIntegers(hostRef, gpuRef, n);
        verified &= reportLaunches(&options, method, steps, timing, setupMs, same);
    }

    // 3. Release.
    CHECK(cudaGraphExecDestroy(ready));
    CHECK(cudaStreamDestroy(stream));
    CHECK(cudaFree(d_values));
    free(hostRef);
    free(gpuRef);
    return endLab(&options, verified);
}
