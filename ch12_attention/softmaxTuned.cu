// The softmax at the speed of a copy. Its kernel is in softmaxTuned.h, since attention.cu and
// PyTorch call it too.
//
// Try:    softmaxTuned --nx 4096 --ny 65536
// Notice: with rows of over 16384 elements it slows down, since those are read twice.
#include "../common/lab.h"
#include "softmaxTuned.h"
#include "support/rows.h"

static const char usage[] = "Works out the softmax of each row at the speed of a copy.\n"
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
    CHECK(cudaMemcpy(d_in, h_in, bytes, cudaMemcpyHostToDevice));

    // 2. Launch a block for each row, with NaN in the output.
    dim3 block(threadsForRow(nx)), grid(ny);
    CHECK(cudaMemset(d_out, 0xFF, bytes));
    Timing timing;
    TIME_ON_GPU(&timing, &options) {
        softmaxTuned<<<grid, block>>>(d_in, d_out, nx);
        CHECK(cudaGetLastError());
    }

    // 3. Copy back and compare.
    CHECK(cudaMemcpy(gpuRef, d_out, bytes, cudaMemcpyDeviceToHost));
    bool verified = checkSoftmax(hostRef, gpuRef, n);
    reportStep(&options, "softmaxTuned", grid, block, timing, 2 * bytes, verified);

    // 4. Release.
    CHECK(cudaFree(d_in));
    CHECK(cudaFree(d_out));
    free(h_in);
    free(hostRef);
    free(gpuRef);
    return endLab(&options, verified);
}
