// From matmulMma to Hopper's own instructions, one idea a step. It needs compute capability 9.0,
// and by hand nvcc -gencode arch=compute_90a,code=sm_90a.
//
//   1  hopper/withTma.h      the TMA fills the stages
//   2  hopper/withWgmma.h    wgmma multiplies from them
//   3  hopper/specialised.h  one warp loads, and the others multiply
//   4  hopper/persistent.h   a block takes one tile after another
//   5  hopper/persistent.h   in an order that suits the L2 cache
//
// Try:    matmulHopperSteps --nx 8192 --ny 8192 --nk 8192
// Notice: from the second step on, no thread touches an element of A or B.
#include "hopper/persistent.h"
#include "hopper/tensorMap.h"
#include "hopper/withTma.h"
#include "support/hopper.h"

static const struct {
    void (*kernel)(const Maps maps, float *C, int M, int N, int K);
    ProductStep shape;
    int sharedBytes;
    bool isPersistent;
} HOPPER_STEPS[] = {
    {matmulTma, {"matmulTma", dim3(THREADS), BM, BN}, sizeof(SquareRing), false},
    {matmulWgmma, {"matmulWgmma", dim3(CONSUMERS), WIDE_M, WIDE_N}, sizeof(WideRing), false},
    {matmulSpecialised,
     {"matmulSpecialised", dim3(CONSUMERS + 32), WIDE_M, WIDE_N},
     sizeof(WideRing),
     false},
    {matmulPersistent,
     {"matmulPersistent", dim3(CONSUMERS + 32), WIDE_M, WIDE_N},
     sizeof(WideRing),
     true},
    {matmulBands, {"matmulBands", dim3(CONSUMERS + 32), WIDE_M, WIDE_N}, sizeof(WideRing), true},
};

static const char usage[] = "Multiplies two matrices with the TMA and wgmma, in five steps.\n"
                            "defaults: --nx 4096 --ny 4096 --seed 1 --repeat 11 --device 0\n"
                            "example:  --nx 8192 --ny 8192 --nk 8192\n" NK_OPTION
                            "recorded: ch11_tensor_cores/hopper.md#the-order-of-the-tiles\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    Options options = startLab(argc, argv, &lab);
    const char *obstacle = whyNoWgmma(options.device);
    if (obstacle) failWith(EXIT_NO_GPU, "%s", obstacle);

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
    for (int s = 0; s < COUNT_OF(HOPPER_STEPS); s++) {
        // 2. Describe A and B to the TMA, and launch, with NaN in the output.
        ProductStep shape = HOPPER_STEPS[s].shape;
        Maps maps = {};
        maps.A = mapMatrix(d_A, sizeof(Input), M, K, shape.rows);
        maps.B = mapMatrix(d_B, sizeof(Input), K, N, BK);
        unsigned tiles = blocksFor(M, shape.rows) * blocksFor(N, shape.cols);
        unsigned sms = deviceAttribute(cudaDevAttrMultiProcessorCount, options.device);
        dim3 grid(HOPPER_STEPS[s].isPersistent ? persistentBlocks(tiles, sms) : tiles);
        int bytes = HOPPER_STEPS[s].sharedBytes;
        CHECK(cudaFuncSetAttribute(HOPPER_STEPS[s].kernel,
                                   cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
        CHECK(cudaMemset(d_C, 0xFF, bytesC));
        Timing timing;
        TIME_ON_GPU(&timing, &options) {
            HOPPER_STEPS[s].kernel<<<grid, shape.block, bytes>>>(maps, d_C, M, N, K);
            CHECK(cudaGetLastError());
        }

        // 3. Copy back and check.
        CHECK(cudaMemcpy(gpuRef, d_C, bytesC, cudaMemcpyDeviceToHost));
        bool same = checkProduct(product, gpuRef, N);
        verified &= reportProduct(&options, product, shape, grid, timing, same);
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
