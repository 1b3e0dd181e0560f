// The matrix product on the tensor cores, with WMMA: 16-bit inputs, and sums in floats. With
// -D BFLOAT16, the inputs have that type in place of half.
//
//   1  wmma/fragments.h  a warp for each fragment of C
//   2  wmma/tiles.h      tiles in shared memory, and 4 x 4 fragments for each warp
//   3  wmma/pipelined.h  asynchronous copies, several tiles ahead
//
// Try:    matmulTensor --nx 8192 --ny 8192 --nk 8192
// Notice: all the steps use the tensor cores. Those are so fast that all depends on feeding them.
#include "launch.h"
#include "wmma/pipelined.h"

// Four stages if a block can have so much shared memory, and otherwise two.
static TensorStep pipelinedStep(int device)
{
    int room = deviceAttribute(cudaDevAttrMaxSharedMemoryPerBlockOptin, device),
        bytes = sizeof(Tiles);
    ProductStep shape = {"matmulTensor", dim3(THREADS), BM, BN};
    if (4 * bytes <= room) return {matmulTensor<4>, shape, 4 * bytes};
    return {matmulTensor<2>, shape, 2 * bytes};
}

static const char usage[] = "Multiplies two matrices on the tensor cores, in three steps.\n"
                            "defaults: --nx 4096 --ny 4096 --seed 1 --repeat 11 --device 0\n"
                            "example:  --nx 8192 --ny 8192 --nk 8192\n" NK_OPTION
                            "recorded: ch11_tensor_cores/README.md#a-pipeline-of-tiles\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    Options options = startLab(argc, argv, &lab);
    requireCapability(70, (const void *)matmulFragments, options.device);
    const TensorStep steps[] = {
        {matmulFragments,
         {"matmulFragments", dim3(32 * WARPS_ACROSS), FRAGMENT, WARPS_ACROSS * FRAGMENT, FRAGMENT}},
        {matmulTensorTiles, {"matmulTensorTiles", dim3(THREADS), BM, BN}},
        pipelinedStep(options.device),
    };

    // 1. The inputs, in 16 bits and with padded sides.
    Product product = newProduct(&options, NARROW_INPUTS, TILED_PACE);
    int M = padded(product.M), N = padded(product.N), K = padded(product.K);
    size_t bytesA = sizeof(Input) * M * K, bytesB = sizeof(Input) * K * N;
    size_t bytesC = sizeof(float) * M * N;
    Input *h_A = newPaddedInput(product.A, product.M, product.K), *d_A;
    Input *h_B = newPaddedInput(product.B, product.K, product.N), *d_B;
    float *gpuRef = (float *)hostMalloc(bytesC), *d_C;
    CHECK(cudaMalloc(&d_A, bytesA));
    CHECK(cudaMalloc(&d_B, bytesB));
    CHECK(cudaMalloc(&d_C, bytesC));
    CHECK(cudaMemcpy(d_A, h_A, bytesA, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_B, h_B, bytesB, cudaMemcpyHostToDevice));

    bool verified = true;
    for (int s = 0; s < COUNT_OF(steps); s++) {
        // 2. Launch, with NaN in the output.
        CHECK(cudaMemset(d_C, 0xFF, bytesC));
        Timing timing;
        TIME_ON_GPU(&timing, &options) launchStep(steps[s], d_A, d_B, d_C, M, N, K);

        // 3. Copy back and check.
        CHECK(cudaMemcpy(gpuRef, d_C, bytesC, cudaMemcpyDeviceToHost));
        bool same = checkProduct(product, gpuRef, N);
        dim3 grid = gridForProduct(steps[s].shape, M, N);
        verified &= reportProduct(&options, product, steps[s].shape, grid, timing, same);
    }

    // 4. Release.
    CHECK(cudaFree(d_A));
    CHECK(cudaFree(d_B));
    CHECK(cudaFree(d_C));
    free(product.A);
    free(product.B);
    free(h_A);
    free(h_B);
    free(gpuRef);
    return endLab(&options, verified);
}
