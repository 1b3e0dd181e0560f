// The matrix product for every shape. A plan picks one of these kernels, and may split the sums.
//
//   tuned/tiled.h    step 9 of matmul, with tiles of six sizes
//   tuned/vectors.h  two kernels for a product with a vector
//   tuned/splitK.h   adds up the parts of the sums
//   tuned/plan.h     chooses
//
// Try:    matmulTuned --nx 1024 --ny 1024 --nk 1024, and then with --tile 128x128 --splits 1
// Notice: the tile that is best for a large product leaves SMs idle in a small one.
#include "support/plans.h"
#include "tuned/vectors.h"

typedef void PlannedKernel(const float *A, const float *B, float *C, int M, int N, int K,
                           int depth);

// The first kernel loads 16 bytes at a time, so every row must start on a multiple of that.
template <PlannedKernel *ALIGNED, PlannedKernel *UNALIGNED>
static void launch(const Plan *plan, const void *d_A, const void *d_B, float *d_C)
{
    PlannedKernel *kernel = plan->N % 4 == 0 && plan->K % 4 == 0 ? ALIGNED : UNALIGNED;
    dim3 grid(plan->tiles, plan->splits);
    kernel<<<grid, plan->tiling.threads>>>((const float *)d_A, (const float *)d_B, d_C, plan->M,
                                           plan->N, plan->K, plan->depth);
}

// A block has BM x BN results and takes BK terms at a time. A thread has TM x TN results.
template <int BM, int BN, int BK, int TM, int TN, int BLOCKS> static Tiling tiled(void)
{
    return {BM,
            BN,
            BK,
            TUNED_THREADS,
            BLOCKS,
            launch<matmulTuned<BM, BN, BK, TM, TN, BLOCKS, true>,
                   matmulTuned<BM, BN, BK, TM, TN, BLOCKS, false>>};
}

// A block has COLS results in one row, and each thread has eight loads in flight.
template <int COLS, int THREADS> static Tiling strip(void)
{
    return {
        1,
        COLS,
        8 * THREADS / (COLS / 4),
        THREADS,
        1024 / THREADS,
        launch<vectorTimesMatrix<COLS, THREADS, true>, vectorTimesMatrix<COLS, THREADS, false>>};
}

static const Tiling TILINGS[] = {
    tiled<128, 128, 8, 16, 8, 2>(),
    tiled<64, 128, 16, 8, 8, 3>(),
    tiled<64, 64, 16, 8, 4, 4>(),
    tiled<128, 32, 16, 8, 4, 4>(),
    tiled<32, 64, 32, 4, 4, 4>(),
    tiled<16, 128, 32, 4, 4, 4>(),
    strip<128, 128>(),
    strip<32, 1024>(),
    {STRIP_ROWS, 1, TUNED_THREADS, TUNED_THREADS, VECTOR_BLOCKS,
     launch<matrixTimesVector, matrixTimesVector>},
};

static const char usage[] = "Multiplies two matrices, by a plan that suits their shape.\n"
                            "defaults: --nx 4096 --ny 4096 --seed 1 --repeat 11 --device 0\n"
                            "example:  --nx 256 --ny 256 --nk 65536\n" NK_OPTION PLAN_OPTIONS
                            "recorded: ch10_matrix_product/tuning.md#the-tuned-kernel\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    Options options = startLab(argc, argv, &lab);

    // 1. The inputs, and a plan for their shape.
    Product product = newProduct(&options, FLOAT_INPUTS, TILED_PACE);
    Plan plan = planByOptions(&options, product, TILINGS, COUNT_OF(TILINGS));
    int M = product.M, N = product.N, K = product.K;
    size_t bytesA = sizeof(float) * M * K, bytesB = sizeof(float) * K * N;
    size_t bytesC = sizeof(float) * M * N;
    float *gpuRef = (float *)hostMalloc(bytesC), *d_A, *d_B, *d_C, *d_parts;
    CHECK(cudaMalloc(&d_A, bytesA));
    CHECK(cudaMalloc(&d_B, bytesB));
    CHECK(cudaMalloc(&d_C, bytesC));
    CHECK(cudaMalloc(&d_parts, bytesOfParts(&plan)));
    CHECK(cudaMemcpy(d_A, product.A, bytesA, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_B, product.B, bytesB, cudaMemcpyHostToDevice));

    // 2. Launch, with NaN in the output.
    CHECK(cudaMemset(d_C, 0xFF, bytesC));
    Timing timing;
    TIME_ON_GPU(&timing, &options) multiply(&plan, d_A, d_B, d_C, d_parts);

    // 3. Copy back and check.
    CHECK(cudaMemcpy(gpuRef, d_C, bytesC, cudaMemcpyDeviceToHost));
    bool verified = checkProduct(product, gpuRef, N);
    reportPlan(&options, "matmulTuned", product, plan, dim3(plan.tiles, plan.splits), timing,
               verified);

    // 4. Release.
    CHECK(cudaFree(d_A));
    CHECK(cudaFree(d_B));
    CHECK(cudaFree(d_C));
    CHECK(cudaFree(d_parts));
    free(product.A);
    free(product.B);
    free(gpuRef);
    return endLab(&options, verified);
}
