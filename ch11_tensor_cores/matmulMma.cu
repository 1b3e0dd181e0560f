// The product of matmulTensor with the tensor cores' own instructions, for compute capability 7.5
// and later. With -D BFLOAT16, the inputs have that type in place of half.
//
//   1  mma/byHand.h    mma.sync, on fragments that the lanes gather
//   2  mma/ldmatrix.h  one instruction loads a fragment
//   3  mma/swizzled.h  a swizzle ends the bank conflicts
//   4  mma/stages.h    cp.async, stages ahead
//   5  order.h         the tiles in bands, for the L2 cache
//
// Try:    primer profile --cpu matmulMma --nx 128 --ny 128 --nk 64
// Notice: ldmatrix saves requests to shared memory, but only the swizzle saves wavefronts.
#include "mma/byHand.h"
#include "mma/ldmatrix.h"
#include "mma/step.h"

static const char usage[] = "Multiplies two matrices with ldmatrix and mma.sync, in five steps.\n"
                            "defaults: --nx 4096 --ny 4096 --seed 1 --repeat 11 --device 0\n"
                            "example:  --nx 8192 --ny 8192 --nk 8192\n" NK_OPTION
                            "recorded: ch11_tensor_cores/README.md#the-order-of-the-tiles\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    Options options = startLab(argc, argv, &lab);
    requireCapability(75, (const void *)matmulByHand, options.device);
    const TensorStep steps[] = {
        {matmulByHand, {"matmulByHand", dim3(THREADS), BM, BN}},
        {matmulLdmatrix, {"matmulLdmatrix", dim3(THREADS), BM, BN}},
        {matmulSwizzled, {"matmulSwizzled", dim3(THREADS), BM, BN}},
        mmaStep<1>(options.device),
        mmaStep<BAND>(options.device),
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
