// The softmax for rows of any length. softmaxTuned.h chooses among the kernels in plans/, and
// attention.cu and PyTorch call it too.
//
// Try:    softmaxTuned --nx 32 --ny 2^21, and then --nx 2^20 --ny 64
// Notice: rows that no SM can hold are slower, since they are read twice.
#include "../common/lab.h"
#include "softmaxTuned.h"
#include "support/rows.h"

static const char usage[] = "Works out the softmax of each row, by a plan that suits the shape.\n"
                            "defaults: --nx 4096 --ny 16384 --seed 1 --repeat 11 --device 0\n"
                            "example:  --nx 4096 --ny 65536\n"
                            "recorded: ch12_attention/README.md#at-the-speed-of-a-copy\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.hostBytesEach = 3 * sizeof(float);
    lab.deviceBytesEach = 2 * sizeof(float);
    lab.emulatorElements = EMULATOR_ROW_ELEMENTS;
    Options options = startLab(argc, argv, &lab);
    int nx = options.nx, ny = options.ny;
    size_t n = options.n, bytes = n * sizeof(float);

    // 1. The input and the expected answer.
    float *h_in = (float *)hostMalloc(bytes), *hostRef = (float *)hostMalloc(bytes);
    float *gpuRef = (float *)hostMalloc(bytes), *d_in, *d_out;
    initialScores(h_in, nx, ny);
    softmaxOnHost(h_in, hostRef, nx, ny);
    CHECK(cudaMalloc(&d_in, bytes));
    CHECK(cudaMalloc(&d_out, bytes));
    void *d_scratch;
    CHECK(cudaMalloc(&d_scratch, softmaxScratchBytes(nx, ny)));
    CHECK(cudaMemcpy(d_in, h_in, bytes, cudaMemcpyHostToDevice));

    // 2. Launch, with NaN in the output.
    RowLaunch launch = {};
    CHECK(cudaMemset(d_out, 0xFF, bytes));
    Timing timing;
    TIME_ON_GPU(&timing, &options) {
        launch = launchSoftmax(d_in, d_out, nx, ny, d_scratch, 0);
        CHECK(cudaGetLastError());
    }

    // 3. Copy back and compare.
    CHECK(cudaMemcpy(gpuRef, d_out, bytes, cudaMemcpyDeviceToHost));
    bool verified = checkSoftmax(hostRef, gpuRef, n);
    reportStep(&options, "softmaxTuned", launch.grid, launch.block, timing, 2 * bytes, verified);
    say("plan: %s\n", launch.plan);

    // 4. Release.
    CHECK(cudaFree(d_in));
    CHECK(cudaFree(d_out));
    CHECK(cudaFree(d_scratch));
    free(h_in);
    free(hostRef);
    free(gpuRef);
    return endLab(&options, verified);
}
