// The last step of matmulHopperSteps, with a plan for every shape as in matmulTuned. It needs
// compute capability 9.0, and by hand nvcc -gencode arch=compute_90a,code=sm_90a.
//
// Try:    matmulHopper --nx 1024 --ny 1024 --nk 1024, and then with --tile 128x256 --splits 1
// Notice: the largest tile gives work to only 32 of an H100's 132 SMs.
#include "../ch10_matrix_product/support/plans.h"
#include "hopper/planned.h"
#include "hopper/tensorMap.h"
#include "support/hopper.h"

template <int BM, int BN>
static void launchHopper(const Plan *plan, const void *d_A, const void *d_B, float *d_C)
{
    // The stages get 192 KiB, so a smaller tile has more of them.
    const int STAGES = (192 << 10) / sizeof(Stage<BM, BN>), bytes = sizeof(Shared<BM, BN, STAGES>);
    CHECK(cudaFuncSetAttribute((matmulHopper<BM, BN, STAGES>),
                               cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    int M = plan->M, N = plan->N, K = plan->K;
    Maps maps = {mapMatrix(d_A, sizeof(Input), M, K, BM), mapMatrix(d_B, sizeof(Input), K, N, BK),
                 mapMatrix(d_C, sizeof(float), plan->splits * M, N, OUT_ROWS)};
    unsigned shares = plan->tiles * plan->splits;
    dim3 block(plan->tiling.threads), grid(persistentBlocks(shares, plan->sms));
    matmulHopper<BM, BN, STAGES><<<grid, block, bytes>>>(maps, M, N, K, plan->depth, shares);
}

// A warp for each 16 rows, and one for the producer.
template <int BM, int BN> static Tiling tiled(void)
{
    return {BM, BN, BK, 32 * (BM / 16 + 1), 1, launchHopper<BM, BN>};
}

static const Tiling TILINGS[] = {tiled<128, 256>(), tiled<128, 192>(), tiled<128, 128>(),
                                 tiled<64, 128>(), tiled<64, 64>()};

static const char usage[] =
    "Multiplies two matrices with the TMA and wgmma, by a plan that suits their shape.\n"
    "defaults: --nx 4096 --ny 4096 --seed 1 --repeat 11 --device 0\n"
    "example:  --nx 8192 --ny 8192 --nk 8192\n" NK_OPTION PLAN_OPTIONS
    "recorded: ch11_tensor_cores/hopper.md#the-tuned-kernel\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    Options options = startLab(argc, argv, &lab);
    const char *obstacle = whyNoWgmma(options.device);
    if (obstacle) failWith(EXIT_NO_GPU, "%s", obstacle);

    // 1. The inputs, in 16 bits and with padded sides, and a plan for their shape.
    Product product = newProduct(&options, NARROW_INPUTS, TILED_PACE);
    Plan plan = planByOptions(&options, product, TILINGS, COUNT_OF(TILINGS));
    int M = plan.M, N = plan.N, K = plan.K;
    size_t bytesA = sizeof(Input) * M * K, bytesB = sizeof(Input) * K * N;
    size_t bytesC = sizeof(float) * M * N;
    Input *h_A = newPaddedInput(product.A, product.M, product.K), *d_A;
    Input *h_B = newPaddedInput(product.B, product.K, product.N), *d_B;
    float *gpuRef = (float *)hostMalloc(bytesC), *d_C, *d_parts;
    CHECK(cudaMalloc(&d_A, bytesA));
    CHECK(cudaMalloc(&d_B, bytesB));
    CHECK(cudaMalloc(&d_C, bytesC));
    CHECK(cudaMalloc(&d_parts, bytesOfParts(&plan)));
    CHECK(cudaMemcpy(d_A, h_A, bytesA, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_B, h_B, bytesB, cudaMemcpyHostToDevice));

    // 2. Launch, with NaN in the outputs. compute-sanitizer does not see the TMA's stores, and
    // would take the parts for unwritten.
    CHECK(cudaMemset(d_C, 0xFF, bytesC));
    if (plan.splits > 1) CHECK(cudaMemset(d_parts, 0xFF, bytesOfParts(&plan)));
    Timing timing;
    TIME_ON_GPU(&timing, &options) multiply(&plan, d_A, d_B, d_C, d_parts);

    // 3. Copy back and check.
    CHECK(cudaMemcpy(gpuRef, d_C, bytesC, cudaMemcpyDeviceToHost));
    bool verified = checkProduct(product, gpuRef, N);
    dim3 grid(persistentBlocks(plan.tiles * plan.splits, plan.sms));
    reportPlan(&options, "matmulHopper", product, plan, grid, timing, verified);

    // 4. Release.
    CHECK(cudaFree(d_A));
    CHECK(cudaFree(d_B));
    CHECK(cudaFree(d_C));
    CHECK(cudaFree(d_parts));
    free(product.A);
    free(product.B);
    free(h_A);
    free(h_B);
    free(gpuRef);
    return endLab(&options, verified);
}
